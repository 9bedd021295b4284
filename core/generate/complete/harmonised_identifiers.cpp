#include "core/generate/complete/harmonised_identifiers.h"

#include <algorithm>
#include <tuple>
#include <unordered_set>

namespace pathfront::inline generate {
namespace {

class AdaptiveExperiment {
public:
    AdaptiveExperiment(const MealyTable& table, std::int64_t mostInputs,
                       const std::function<bool(std::int64_t)>& mayGoOn)
        : table_(table), inputsLeft_(mostInputs), mayGoOn_(mayGoOn) {}

    HarmonisedIdentifiers run() {
        result_.words.resize(table_.states);
        Group all;
        for (int state = 0; state < table_.states; ++state) {
            all.members.push_back({state, state});
        }
        open_.push_back(std::move(all));
        while (!open_.empty()) {
            Group group = std::move(open_.back());
            open_.pop_back();
            if (group.members.size() > 1) {
                divide(std::move(group));
            }
            if (hasFailed()) {
                result_.words.clear();
                break;
            }
        }
        return std::move(result_);
    }

private:
    struct Member {
        int origin = 0;
        int state = 0;
        std::uint64_t answer = 0; ///< a hash of the outputs of the last word; a collision only delays a split
    };

    /// States that have answered alike so far.
    struct Group {
        std::vector<Member> members;
        bool isUnderWay = false; ///< their last words are to be continued
    };

    bool hasFailed() const { return result_.inseparable || inputsLeft_ < 0 || !mayGoOn_(work_); }

    /// Sorts the members by their answers. False if the word is not allowed for all.
    bool apply(std::vector<Member>& members, const InputWord& word) {
        work_ += std::ssize(members) * (std::ssize(word) + 4);
        for (Member& member : members) {
            member.answer = 0;
            for (const int input : word) {
                const MealyTable::Entry& entry = table_.at(member.state, input);
                if (!entry.isAllowed()) {
                    return false;
                }
                member.state = entry.target;
                member.answer = (member.answer + entry.output) * 0x9e3779b97f4a7c15;
            }
        }
        std::ranges::sort(members, {}, [](const Member& m) { return std::tuple(m.answer, m.state, m.origin); });
        return true;
    }

    /// Counts the pairs that still answer alike. One that has met in a state needs another word, so it counts more.
    static std::int64_t pairsLeftIn(const std::vector<Member>& members) {
        constexpr std::int64_t kWeightOfMet = 32;
        std::int64_t pairs = 0;
        std::int64_t alike = 0;
        std::int64_t met = 0;
        for (std::size_t i = 1; i < members.size(); ++i) {
            alike = members[i].answer == members[i - 1].answer ? alike + 1 : 0;
            met = alike > 0 && members[i].state == members[i - 1].state ? met + 1 : 0;
            pairs += alike + kWeightOfMet * met;
        }
        return pairs;
    }

    /// Empty if none was found that splits the group.
    InputWord bestWordFor(const std::vector<Member>& members) {
        InputWord best;
        std::int64_t fewest = 0;
        std::vector<Member> moved;
        const auto consider = [&](const InputWord& word) {
            moved = members;
            if (apply(moved, word) && moved.front().answer != moved.back().answer) {
                if (const std::int64_t pairs = pairsLeftIn(moved); best.empty() || pairs < fewest) {
                    best = word;
                    fewest = pairs;
                }
            }
        };
        for (int input = 0; input < table_.inputs; ++input) {
            const int output = table_.at(members.front().state, input).output;
            work_ += std::ssize(members);
            if (std::ranges::any_of(members,
                                    [&](const Member& m) { return table_.at(m.state, input).output != output; })) {
                consider({input});
            }
        }
        if (best.empty()) {
            constexpr std::size_t kPairsTried = 4;
            const std::size_t stride = (members.size() + kPairsTried - 2) / kPairsTried;
            for (std::size_t i = 0; i + 1 < members.size(); i += stride) {
                consider(shortestSeparator(table_, members[i].state, members[members.size() - 1 - i / 2].state, work_));
            }
        }
        return best;
    }

    void divide(Group group) {
        const InputWord word = bestWordFor(group.members);
        if (word.empty() && !group.isUnderWay) {
            separateInPairs(group.members);
            return;
        }
        if (word.empty()) {
            for (Member& member : group.members) {
                member.state = member.origin;
            }
            open_.push_back({std::move(group.members), false});
            return;
        }
        apply(group.members, word);
        for (std::size_t i = 0; i < group.members.size(); ++i) {
            const Member& member = group.members[i];
            std::vector<InputWord>& words = result_.words[member.origin];
            InputWord& last = group.isUnderWay ? words.back() : words.emplace_back();
            last.insert(last.end(), word.begin(), word.end());
            inputsLeft_ -= std::ssize(word);
            if (i == 0 || member.answer != group.members[i - 1].answer) {
                open_.push_back({{}, true});
            }
            open_.back().members.push_back(member);
        }
    }

    void separateInPairs(const std::vector<Member>& members) {
        for (std::size_t i = 0; i < members.size(); ++i) {
            for (std::size_t j = 0; j < i && !hasFailed(); ++j) {
                separate(members[j].origin, members[i].origin);
            }
        }
    }

    void separate(int first, int second) {
        InputWord word;
        for (const InputWord& known : result_.words[first]) {
            work_ += std::ssize(known);
            if (const std::size_t length = table_.inputsToSeparate(first, second, known); length > 0) {
                word.assign(known.begin(), known.begin() + length);
                break;
            }
        }
        if (word.empty()) {
            word = shortestSeparator(table_, first, second, work_);
        }
        if (word.empty()) {
            result_.inseparable = std::minmax(first, second);
            return;
        }
        for (const int state : {first, second}) {
            std::vector<InputWord>& words = result_.words[state];
            const auto beginsSo = [&](const InputWord& known) {
                return std::ranges::mismatch(word, known).in1 == word.end();
            };
            if (std::ranges::none_of(words, beginsSo)) {
                words.push_back(word);
                inputsLeft_ -= std::ssize(word);
            }
        }
    }

    const MealyTable& table_;
    std::int64_t inputsLeft_;
    const std::function<bool(std::int64_t)>& mayGoOn_;
    std::int64_t work_ = 0;
    std::vector<Group> open_;
    HarmonisedIdentifiers result_;
};

} // namespace

InputWord shortestSeparator(const MealyTable& table, int first, int second, std::int64_t& work) {
    struct Visit {
        int first = 0;
        int second = 0;
        int parent = 0;
        int input = 0;
    };

    std::vector<Visit> visits{{first, second}};
    std::unordered_set<std::int64_t> seen;
    for (int next = 0; next < std::ssize(visits); ++next) {
        work += 4 * table.inputs;
        for (int input = 0; input < table.inputs; ++input) {
            const MealyTable::Entry& a = table.at(visits[next].first, input);
            const MealyTable::Entry& b = table.at(visits[next].second, input);
            if (!a.isAllowed() || !b.isAllowed()) {
                continue;
            }
            if (a.output != b.output) {
                InputWord word{input};
                for (int at = next; at > 0; at = visits[at].parent) {
                    word.push_back(visits[at].input);
                }
                std::ranges::reverse(word);
                return word;
            }
            const auto [low, high] = std::minmax(a.target, b.target);
            if (low != high && seen.insert(std::int64_t{low} * table.states + high).second) {
                visits.push_back({low, high, next, input});
            }
        }
    }
    return {};
}

HarmonisedIdentifiers harmonisedIdentifiers(const MealyTable& table, std::int64_t mostInputs,
                                            const std::function<bool(std::int64_t)>& mayGoOn) {
    return AdaptiveExperiment(table, mostInputs, mayGoOn).run();
}

} // namespace pathfront::inline generate
