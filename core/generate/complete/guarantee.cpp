#include "core/generate/complete/guarantee.h"

#include "core/generate/fingerprint.h"

#include <algorithm>
#include <unordered_map>

namespace pathfront::inline generate {
std::string basisHashOf(const Trace& trace) {
    return stableId(kCompleteGoal, trace);
}

std::vector<int> testsBehind(const GuaranteeBasis& basis, const std::vector<std::string>& hashes) {
    std::unordered_map<std::string_view, int> places;
    for (int i = 0; i < std::ssize(hashes); ++i) {
        places.try_emplace(hashes[i], i);
    }
    std::vector<int> tests;
    for (const std::string& hash : basis.tests) {
        const auto found = places.find(hash);
        if (found == places.end()) {
            return {};
        }
        tests.push_back(found->second);
    }
    std::ranges::sort(tests);
    tests.erase(std::ranges::unique(tests).begin(), tests.end());
    return tests;
}

std::string whyGuaranteeLapsed(const TestSuite& suite, const Model* model) {
    if (suite.guarantee.empty()) {
        return "";
    }
    if (model != nullptr && suite.guaranteeBasis.fingerprint != fingerprintOf(*model)) {
        return "the model has changed since the guarantee was given";
    }
    std::vector<std::string> hashes;
    hashes.reserve(suite.tests.size());
    for (const TestCase& test : suite.tests) {
        hashes.push_back(basisHashOf(test.trace));
    }
    return testsBehind(suite.guaranteeBasis, hashes).empty()
               ? "a test has been removed or changed since the guarantee was given"
               : "";
}

bool dropLapsedGuarantee(TestSuite& suite, const Model* model) {
    const std::string why = whyGuaranteeLapsed(suite, model);
    if (why.empty()) {
        return false;
    }
    suite.guarantee.clear();
    suite.guaranteeBasis = {};
    for (Goal& goal : suite.goals) {
        if (goal.name == kCompleteGoal && goal.criterion == kCompleteGoal) {
            goal = {goal.name, GoalStatus::Unknown, why, goal.foreign};
        }
    }
    return true;
}

} // namespace pathfront::inline generate
