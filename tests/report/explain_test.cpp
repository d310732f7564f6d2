#include <random>

#include "common/random_requests.hpp"
#include "support/catch.hpp"
#include "tilingcalc/core/json.hpp"
#include "tilingcalc/matmul/review/given.hpp"
#include "tilingcalc/op/matmul.hpp"
#include "tilingcalc/report/explain/formats.hpp"
#include "tilingcalc/report/record_json.hpp"

using namespace tilingcalc;

TEST_CASE("any request, and any edit of its tiling, gives finite numbers and a small page") {
  constexpr std::array kValues{0, -1, 1, 3, 17, 4096, INT32_MAX};
  tools::RandomRequests requests(21);
  std::mt19937 engine(21);
  // The advice tiles each request many times over, which keeps this count low.
  for (int i = 0; i < 120; ++i) {
    const Request request = requests.next();
    GivenOptions options;
    for (int edit = 0; edit < i % 3; ++edit)
      options.edits.push_back({kFields[engine() % 15], kValues[engine() % kValues.size()]});
    INFO("request " << i << ": " << tools::settings_text(request));
    const Explanation explanation =
        explain(review(submit_given(run_matmul(request), options), {.compares = true}), {.top = 3});
    const std::string page = explanation_page({&explanation, 1});
    CHECK(page.size() < size_t{128} * 1024);
    for (const std::string& text : {page, explanation_table(explanation, {})}) {
      for (const char* fault : {" inf ", "inf%", "\"inf", "nan ", "nan%", "nan\""}) CHECK_THAT(text, !has(fault));
    }
    const Value record = parse_json(to_json(to_value(explained_record(explanation))), "record");
    if (explanation.subject) CHECK(record.find("explain")->find("roofline")->find("distance")->as_real() > 0);
  }
}
