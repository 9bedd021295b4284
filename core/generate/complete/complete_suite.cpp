#include "core/generate/complete/complete_suite.h"

#include "core/generate/complete/harmonised_identifiers.h"
#include "core/generate/complete/transition_verifier.h"
#include "core/search/random.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <optional>

namespace pathfront::inline generate {
namespace {

// In steps of the innermost loops.
constexpr std::int64_t kWorkOfIdentifiers = 4'000'000'000;
constexpr std::int64_t kWorkOfPool = 400'000'000;
constexpr std::int64_t kWorkOfOneAttempt = 1'000'000'000;
constexpr std::int64_t kWorkOfAttempts = 40'000'000;
constexpr std::int64_t kInputsOfIdentifiers = 50'000'000;
constexpr int kAttemptsPerTransition = 2;

/// No suite is smaller than the number of words of K + 1 inputs from the states, less those within the access tree.
bool isSurelyTooLarge(const MealyTable& table, const AccessTree& access, const CompleteSuiteOptions& options) {
    std::vector<std::int64_t> words(table.states, 1);
    for (int length = 0; length < options.extraStates; ++length) {
        std::vector<std::int64_t> longer(table.states);
        for (int t = 0; t < std::ssize(table.entries); ++t) {
            if (table.entries[t].isAllowed()) {
                std::int64_t& count = longer[t / table.inputs];
                count = std::min(count + words[table.entries[t].target], options.largestCost + 1);
            }
        }
        words = std::move(longer);
    }
    std::int64_t all = 0;
    for (int t = 0; t < std::ssize(table.entries); ++t) {
        const MealyTable::Entry& entry = table.entries[t];
        all += entry.isAllowed() && access.entry[entry.target] != t ? words[entry.target] : 0;
    }
    return all > options.largestCost;
}

class CompleteSuiteSearch {
public:
    CompleteSuiteSearch(const MealyTable& table, const CompleteSuiteOptions& options)
        : table_(table), options_(options), access_(table), random_(options.seed) {}

    CompleteSuite run() {
        if (isSurelyTooLarge(table_, access_, options_)) {
            return {CompleteSuite::Obstacle::TooLarge};
        }
        HarmonisedIdentifiers found = harmonisedIdentifiers(
            table_, kInputsOfIdentifiers, [&](std::int64_t work) { return work < kWorkOfIdentifiers && proceed(); });
        if (found.inseparable) {
            return {.obstacle = CompleteSuite::Obstacle::InseparableStates, .inseparable = *found.inseparable};
        }
        identifiers_ = std::move(found.words);
        if (!identifiers_.empty()) {
            makeAttempts();
        }
        if (!best_ || longest_ > options_.maxLength) {
            return {.obstacle = isStopped_ ? CompleteSuite::Obstacle::Stopped
                                : best_    ? CompleteSuite::Obstacle::TooLong
                                           : CompleteSuite::Obstacle::TooLarge,
                    .neededLength = longest_};
        }
        // A test that another begins with adds nothing.
        std::ranges::sort(tests_);
        std::vector<InputWord> kept;
        for (std::size_t i = 0; i < tests_.size(); ++i) {
            if (i + 1 == tests_.size() || std::ranges::mismatch(tests_[i], tests_[i + 1]).in1 != tests_[i].end()) {
                kept.push_back(std::move(tests_[i]));
            }
        }
        return {.tests = std::move(kept)};
    }

private:
    /// What is known of a transition beforehand. Those with the least weighted sum are verified first.
    enum Trait { RivalUse, OwnUse, SourceDepth, TargetDepth, Loop, Traits };

    struct Recipe {
        VerifierPolicy policy;
        std::array<int, Traits> weights{-8, -4, 12, -4, -8};
        std::vector<int> shifts; ///< for each transition, added to that sum
    };

    bool proceed() {
        const double share = std::min(1.0, static_cast<double>(work_) / (kWorkOfAttempts * options_.effort));
        isStopped_ = isStopped_ || (options_.proceed && !options_.proceed(share));
        return !isStopped_;
    }

    void makeAttempts() {
        Recipe recipe{{.endValues = std::vector<int>(table_.states)}};
        recipe.shifts.resize(table_.entries.size());
        findTraits();
        attempt(recipe);
        if (table_.states <= MealyStateSet::kCapacity) {
            pool_ = SeparatorPool::build(table_, access_, identifiers_,
                                         [&](std::int64_t work) { return work < kWorkOfPool && proceed(); });
        }
        if (pool_) {
            findTraits();
            recipe.policy.pool = &*pool_;
            attempt(recipe);
        }
        const double most = options_.effort * kAttemptsPerTransition * static_cast<double>(table_.entries.size());
        for (int made = 0; best_ && cost_ > 0 && made < most && work_ < kWorkOfAttempts * options_.effort && proceed();
             ++made) {
            attempt(varied(*best_));
        }
    }

    // A word is of use only to rivals whose nodes know it, and a test can go on only once its last word is verified.
    // So the transitions that the words run over should come early.
    void findTraits() {
        std::vector<std::uint64_t> arrivals(table_.states);
        for (const MealyTable::Entry& entry : table_.entries) {
            if (entry.isAllowed()) {
                ++arrivals[entry.target];
            }
        }
        std::vector<std::uint64_t> rivalUses(table_.entries.size());
        std::vector<std::uint64_t> ownUses(table_.entries.size());
        for (int state = 0; state < table_.states; ++state) {
            const auto count = [&](std::vector<std::uint64_t>& uses, int from, std::span<const int> word) {
                for (const int input : word) {
                    uses[table_.indexOf(from, input)] += arrivals[state];
                    from = table_.at(from, input).target;
                }
            };
            if (!pool_) {
                std::ranges::for_each(identifiers_[state], [&](const InputWord& word) { count(ownUses, state, word); });
                continue;
            }
            MealyStateSet rivals = MealyStateSet::allBut(state, table_.states);
            for (const SeparatorPool::Separator& separator : pool_->cover(state, rivals)) {
                const std::span<const int> word = separator.word;
                count(ownUses, state, word);
                (separator.separated & rivals).forEach([&](int rival) {
                    count(rivalUses, rival, word.first(table_.inputsToSeparate(state, rival, word) - 1));
                });
                rivals = rivals - separator.separated;
            }
        }
        traits_.resize(table_.entries.size());
        for (int t = 0; t < std::ssize(table_.entries); ++t) {
            if (const int source = t / table_.inputs, target = table_.entries[t].target;
                table_.entries[t].isAllowed()) {
                traits_[t] = {static_cast<int>(std::bit_width(rivalUses[t])),
                              static_cast<int>(std::bit_width(ownUses[t])), access_.depth[source],
                              access_.depth[target], source == target ? 1 : 0};
            }
        }
    }

    Recipe varied(Recipe recipe) {
        const auto change = [&](int most) { return random_.below(2 * most + 1) - most; };
        const int kind = random_.below(8);
        if (kind < 3) {
            for (int& weight : recipe.weights) {
                weight += random_.below(2) * change(8);
            }
        } else if (kind == 3) {
            recipe.policy.rivalWeight = 2 << random_.below(5);
            recipe.policy.startsHarmonised = random_.below(4) > 0;
        } else if (kind == 4) {
            const int parts = random_.below(SeparatorPool::kUnit + 1);
            for (int state = 0; state < table_.states; ++state) {
                recipe.policy.endValues[state] =
                    static_cast<int>(parts * ends_[state].saved / (ends_[state].count + 1));
            }
        } else {
            // All the transitions from a state, or on an input, or into a state, move together.
            const int by = change(60);
            const int picked = random_.below(kind % 3 == 0 ? table_.inputs : table_.states);
            for (int t = 0; t < std::ssize(table_.entries); ++t) {
                const std::array owners{t % table_.inputs, t / table_.inputs, table_.entries[t].target};
                recipe.shifts[t] += owners[kind % 3] == picked ? by : 0;
            }
        }
        return recipe;
    }

    std::vector<int> orderOf(const Recipe& recipe, const ConvergenceGraph& graph) const {
        std::vector<int> order;
        std::vector<int> keys(table_.entries.size());
        for (int t = 0; t < std::ssize(table_.entries); ++t) {
            if (table_.entries[t].isAllowed() && !graph.isVerified(t)) {
                order.push_back(t);
                keys[t] =
                    std::inner_product(traits_[t].begin(), traits_[t].end(), recipe.weights.begin(), recipe.shifts[t]);
            }
        }
        std::ranges::stable_sort(order, {}, [&](int t) { return keys[t]; });
        return order;
    }

    void attempt(const Recipe& recipe) {
        const bool hasSuite = best_ && longest_ <= options_.maxLength;
        ConvergenceGraph graph(table_, access_, options_.given, options_.maxLength);
        TransitionVerifier verifier(table_, identifiers_, recipe.policy, graph, options_.extraStates,
                                    hasSuite ? cost_ : options_.largestCost);
        std::vector<int> order = orderOf(recipe, graph);
        const auto workSoFar = [&] { return graph.work() + verifier.work(); };
        // An attempt that is far behind its budget ends early.
        std::int64_t allowed = kWorkOfOneAttempt / 10;
        const std::int64_t allowedPerTransition = kWorkOfOneAttempt / std::max<std::int64_t>(std::ssize(order), 1);
        const auto mayGoOn = [&] {
            allowed = std::min(allowed + allowedPerTransition, kWorkOfOneAttempt);
            return workSoFar() < allowed && proceed();
        };
        bool isComplete = verifier.separateStates();
        for (bool isGaining = !options_.given.empty(); isComplete && isGaining;) {
            isGaining = std::erase_if(order, [&](int t) { return mayGoOn() && verifier.verifyIfShown(t); }) > 0;
        }
        isComplete = isComplete && std::ranges::all_of(order, [&](int t) { return mayGoOn() && verifier.verify(t); }) &&
                     graph.cost() <= options_.largestCost;
        work_ += workSoFar() + 4 * graph.cost() + 20 * std::ssize(table_.entries);
        std::ranges::for_each(options_.given, [&](const InputWord& test) { work_ += std::ssize(test); });
        int longest = options_.maxLength;
        for (const InputWord& test : graph.tests()) {
            longest = std::max(longest, static_cast<int>(test.size()));
        }
        if (isComplete && (!best_ || std::pair(longest, graph.cost()) <= std::pair(longest_, cost_))) {
            best_ = recipe;
            longest_ = longest;
            cost_ = graph.cost();
            tests_ = graph.tests();
            ends_ = graph.ends();
        }
    }

    const MealyTable& table_;
    const CompleteSuiteOptions& options_;
    AccessTree access_;
    Random random_;
    std::vector<std::vector<InputWord>> identifiers_;
    std::optional<SeparatorPool> pool_;
    std::vector<std::array<int, Traits>> traits_;
    std::int64_t work_ = 0;
    bool isStopped_ = false;

    // The best attempt so far.
    std::optional<Recipe> best_;
    int longest_ = 0; ///< of its tests, or the limit if they all keep to it
    std::int64_t cost_ = 0;
    std::vector<InputWord> tests_;
    std::vector<ConvergenceGraph::Ends> ends_;
};

} // namespace

CompleteSuite completeSuiteOf(const MealyTable& table, const CompleteSuiteOptions& options) {
    return CompleteSuiteSearch(table, options).run();
}

} // namespace pathfront::inline generate
