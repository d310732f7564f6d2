// The toolkit has a header of this path too, and the vendor's build takes that one.
#pragma once

namespace Ops::Math {}
