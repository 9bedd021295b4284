#include "core/generate/complete/separator_pool.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace pathfront::inline generate {
namespace {

/// A word with the rivals that have answered it as the state does, and can still be separated.
struct BeamEntry {
    InputWord word;
    int state = 0;
    std::vector<int> rivals; ///< the states that they are in now
    int lost = 0;            ///< they have met the state, or do not allow the word
};

struct BeamStep {
    int rank = 0;
    int parent = 0;
    int input = 0;
    int unseparated = 0;
    bool separates = false;
};

} // namespace

std::optional<SeparatorPool> SeparatorPool::build(const MealyTable& table, const AccessTree& access,
                                                  const std::vector<std::vector<InputWord>>& identifiers,
                                                  const std::function<bool(std::int64_t)>& mayGoOn) {
    SeparatorPool pool(table);
    for (int state = 0; state < table.states; ++state) {
        if (!mayGoOn(pool.work_)) {
            return std::nullopt;
        }
        pool.entries_[state].wayCost = kUnit * (2 + access.depth[state]);
        pool.fill(state, identifiers[state]);
    }
    return pool;
}

void SeparatorPool::fill(int state, const std::vector<InputWord>& identifier) {
    const MealyStateSet all = MealyStateSet::allBut(state, table_->states);
    for (const InputWord& word : identifier) {
        offer(state, word);
    }
    search(state, all);
    // Each word of the best cover so far may have a better one for the rivals that only it separates.
    constexpr std::size_t kMostSearches = 8;
    std::unordered_set<MealyStateSet, MealyStateSet::Hash> searched{all};
    for (std::size_t before = 0; before != searched.size();) {
        before = searched.size();
        dropRepeats(state);
        const std::vector<Separator> best = cover(state, all);
        for (const Separator& one : best) {
            MealyStateSet own = all;
            for (const Separator& other : best) {
                own = &other == &one ? own : own - other.separated;
            }
            for (const MealyStateSet& rivals : {all - one.separated, own}) {
                if (!rivals.empty() && searched.size() < kMostSearches && searched.insert(rivals).second) {
                    search(state, rivals);
                }
            }
        }
    }
    keepCheapest(state, identifier);
}

void SeparatorPool::search(int state, const MealyStateSet& rivals) {
    constexpr int kStepsOfOneLength = 3'000'000; // for all states together
    constexpr int kWeightOfLost = 4;
    const std::size_t width =
        std::clamp(kStepsOfOneLength / table_->states / table_->states / std::max(table_->inputs, 1), 2, 40);
    constexpr int kMostIdleInputs = 6;
    constexpr int kOffersOfOneLength = 8;
    std::vector<BeamEntry> beam{{.state = state}};
    rivals.forEach([&](int rival) { beam[0].rivals.push_back(rival); });
    std::unordered_set<std::uint64_t> seen;
    std::vector<BeamStep> steps;
    int fewest = rivals.size();
    const auto advance = [&](const BeamEntry& from, int input, const auto& keep) {
        const MealyTable::Entry& own = table_->at(from.state, input);
        int lost = from.lost;
        for (const int rival : from.rivals) {
            const MealyTable::Entry& entry = table_->at(rival, input);
            if (!entry.isAllowed() || entry == own) {
                ++lost;
            } else if (entry.output == own.output) {
                keep(entry.target);
            }
        }
        work_ += std::ssize(from.rivals);
        return lost;
    };
    for (int idle = 0; !beam.empty() && idle < (fewest == 0 ? 2 : kMostIdleInputs); ++idle) {
        steps.clear();
        for (int parent = 0; parent < std::ssize(beam); ++parent) {
            const BeamEntry& from = beam[parent];
            for (int input = 0; input < table_->inputs; ++input) {
                if (!table_->at(from.state, input).isAllowed()) {
                    continue;
                }
                int left = 0;
                std::uint64_t hash = table_->at(from.state, input).target;
                const int lost = advance(from, input, [&](int rival) {
                    ++left;
                    hash = std::rotl(hash * 0x9e3779b97f4a7c15, 23) + rival + 1;
                });
                if (seen.insert(hash * 0x9e3779b97f4a7c15 + lost).second) {
                    steps.push_back({kWeightOfLost * lost + left, parent, input, lost + left,
                                     lost + left < from.lost + std::ssize(from.rivals)});
                }
            }
        }
        std::ranges::stable_sort(steps, {}, &BeamStep::unseparated);
        int offers = 0;
        for (const BeamStep& step : steps) {
            if (step.separates && offers++ < kOffersOfOneLength) {
                InputWord word = beam[step.parent].word;
                word.push_back(step.input);
                offer(state, word);
                idle = step.unseparated < fewest ? -1 : idle;
                fewest = std::min(fewest, step.unseparated);
            }
        }
        std::ranges::stable_sort(steps, {}, &BeamStep::rank);
        std::vector<BeamEntry> next;
        for (std::size_t i = 0; i < steps.size() && next.size() < width; ++i) {
            const BeamEntry& from = beam[steps[i].parent];
            BeamEntry entry{from.word, table_->at(from.state, steps[i].input).target};
            entry.word.push_back(steps[i].input);
            entry.lost = advance(from, steps[i].input, [&](int rival) { entry.rivals.push_back(rival); });
            if (!entry.rivals.empty()) {
                next.push_back(std::move(entry));
            }
        }
        beam = std::move(next);
    }
}

// Each prefix that separates another state is a separator too.
void SeparatorPool::offer(int state, std::span<const int> word) {
    std::vector<std::pair<std::size_t, int>> lengths;
    for (int rival = 0; rival < table_->states; ++rival) {
        if (const std::size_t length = table_->inputsToSeparate(state, rival, word); length > 0) {
            lengths.emplace_back(length, rival);
        }
    }
    work_ += (8 + std::ssize(word)) * table_->states;
    std::ranges::sort(lengths);
    MealyStateSet separated;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        separated.insert(lengths[i].second);
        if (i + 1 == lengths.size() || lengths[i + 1].first != lengths[i].first) {
            const std::span<const int> prefix = word.first(lengths[i].first);
            entries_[state].separators.push_back(
                {{prefix.begin(), prefix.end()}, separated, table_->after(state, prefix)});
        }
    }
}

void SeparatorPool::dropRepeats(int state) {
    Entry& entry = entries_[state];
    std::ranges::sort(entry.separators, [](const Separator& a, const Separator& b) {
        return a.word.size() != b.word.size() ? a.word.size() < b.word.size() : a.word < b.word;
    });
    const auto repeats = std::ranges::unique(entry.separators, {}, &Separator::word);
    entry.separators.erase(repeats.begin(), repeats.end());
    entry.covers.clear();
    std::vector<int> counts(table_->states);
    for (const Separator& separator : entry.separators) {
        separator.separated.forEach([&](int rival) { ++counts[rival]; });
    }
    entry.hardestFirst.resize(table_->states);
    std::iota(entry.hardestFirst.begin(), entry.hardestFirst.end(), 0);
    std::ranges::stable_sort(entry.hardestFirst, {}, [&](int rival) { return counts[rival]; });
}

void SeparatorPool::keepCheapest(int state, const std::vector<InputWord>& identifier) {
    constexpr std::size_t kKept = 32;
    const MealyStateSet all = MealyStateSet::allBut(state, table_->states);
    std::vector<Separator>& separators = entries_[state].separators;
    std::vector<std::pair<int, InputWord>> ranked;
    ranked.reserve(separators.size());
    for (const Separator& separator : separators) {
        const int length = static_cast<int>(separator.word.size());
        ranked.emplace_back(kUnit * length + estimate(state, all - separator.separated), separator.word);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), kKept));
    const std::vector<Separator> best = cover(state, all);
    separators = best;
    for (const auto& [cost, word] : ranked) {
        offer(state, word);
    }
    for (const InputWord& word : identifier) {
        offer(state, word);
    }
    for (int input = 0; input < table_->inputs && input < static_cast<int>(kKept); ++input) {
        offer(state, {&input, 1});
    }
    dropRepeats(state);
}

SeparatorPool::Cover SeparatorPool::coverOf(int state, const MealyStateSet& rivals) {
    Entry& entry = entries_[state];
    work_ += 4;
    if (const auto known = entry.covers.find(rivals); known != entry.covers.end()) {
        return known->second;
    }
    // Some word must separate the hardest rival. Those that leave the fewest others are tried.
    constexpr std::size_t kBranches = 3;
    constexpr std::size_t kCoversWithBranches = 2000;
    const int hardest = *std::ranges::find_if(entry.hardestFirst, [&](int rival) { return rivals.contains(rival); });
    std::vector<std::pair<int, int>> choices;
    for (int i = 0; i < std::ssize(entry.separators); ++i) {
        if (entry.separators[i].separated.contains(hardest)) {
            choices.emplace_back((rivals - entry.separators[i].separated).size(), i);
        }
    }
    work_ += 2 * std::ssize(entry.separators);
    std::ranges::sort(choices);
    std::vector<MealyStateSet> tried;
    Cover best;
    for (const auto& [count, i] : choices) {
        const MealyStateSet left = rivals - entry.separators[i].separated;
        if (std::ranges::find(tried, left) != tried.end()) {
            continue;
        }
        const int cost =
            entry.wayCost + kUnit * static_cast<int>(entry.separators[i].word.size()) + estimate(state, left);
        if (tried.empty() || cost < best.cost) {
            best = {cost, i};
        }
        tried.push_back(left);
        if (tried.size() == kBranches || entry.covers.size() > kCoversWithBranches) {
            break;
        }
    }
    return entry.covers[rivals] = best;
}

std::vector<SeparatorPool::Separator> SeparatorPool::cover(int state, MealyStateSet rivals) {
    std::vector<Separator> words;
    while (!rivals.empty()) {
        words.push_back(of(state)[coverOf(state, rivals).first]);
        rivals = rivals - words.back().separated;
    }
    return words;
}

} // namespace pathfront::inline generate
