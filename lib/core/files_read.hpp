// The files that this process has read, by identity, so that a command never writes over one of its own inputs. They
// are noted where they are opened, since a row may name a profile and a source may include a header.
#pragma once

#include <string>

namespace tilingcalc {

// Any thread may call these.
void note_file_read(int descriptor);
// Tells whether the path leads to such a file, by any spelling or link. Only regular files count.
bool was_read(const std::string& path);

}  // namespace tilingcalc
