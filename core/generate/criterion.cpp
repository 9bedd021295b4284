#include "core/generate/criterion.h"

#include <array>
#include <utility>

// This must not be compiled together with a criterion's source, which is why it is not in their folder.

namespace pathfront::inline generate {
namespace {

template <int... Numbers>
CriterionDescription describe(Criterion criterion, std::integer_sequence<int, Numbers...> /*all*/) {
    const std::array<CriterionDescription (*)(), sizeof...(Numbers)> all{describeCriterion<Criterion{Numbers}>...};
    return all.at(static_cast<int>(criterion))();
}

constexpr int kCriterionCount = static_cast<int>(Criterion::Mutants) + 1;

} // namespace

CriterionDescription descriptionOf(Criterion criterion) {
    return describe(criterion, std::make_integer_sequence<int, kCriterionCount>());
}

const std::vector<std::pair<Criterion, std::string>>& criterionNames() {
    static const auto names = [] {
        std::vector<std::pair<Criterion, std::string>> all(kCriterionCount);
        for (int number = 0; number < kCriterionCount; ++number) {
            all[number] = {Criterion{number}, descriptionOf(Criterion{number}).name};
        }
        return all;
    }();
    return names;
}

} // namespace pathfront::inline generate
