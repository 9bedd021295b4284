#include "core/generate/suites/compaction.h"

#include "core/analysis/budgets.h"
#include "core/engine/trace.h"
#include "core/generate/mutants/undrawn_inputs.h"
#include "core/generate/suites/coverage.h"
#include "core/search/inner_job.h"
#include "core/search/random.h"

#include <algorithm>
#include <deque>
#include <map>

namespace pathfront::inline generate {
namespace {

/// Runs tests for their merits. A goal is numbered after the mutants, and counts as one that an output catches.
class MeritRunner {
public:
    MeritRunner(const CompactionRequest& request, int mutants) : size_(mutants) {
        for (const GoalSet* goals : request.goals) {
            GoalRunner& runner = parts_.emplace_back(Part{goals, size_, GoalRunner(*goals)}).runner;
            parts_.back().starts = runner.start();
            parts_.back().atStart = runner.met();
            runner.executor().save(parts_.back().start);
            size_ += static_cast<int>(goals->goals().size());
        }
    }

    int size() const { return size_; }

    std::int64_t steps = 0;

    /// Appends the goals that a test meets, of those that `seen` has not. With `only`, others may be left out.
    void addGoals(const Inputs& test, std::vector<Exposure>& seen, std::span<const int> only,
                  std::vector<Kill>& kills) {
        const std::size_t known = kills.size();
        for (Part& part : parts_) {
            const auto isOwn = [&](int merit) {
                return merit >= part.first && merit < part.first + std::ssize(part.goals->goals());
            };
            if (!part.starts || (!only.empty() && std::ranges::none_of(only, isOwn))) {
                continue;
            }
            const auto note = [&](const std::vector<int>& goals, int taken) {
                for (const int goal : goals) {
                    if (std::exchange(seen[part.first + goal], Exposure::Outputs) == Exposure::None) {
                        kills.push_back({part.first + goal, taken, Exposure::Outputs});
                    }
                }
            };
            note(part.atStart, 0);
            part.runner.executor().load(part.start);
            const Inputs inputs = part.goals->toCopy(test);
            for (int taken = 0; taken < std::ssize(inputs) && part.runner.send(inputs[taken]);) {
                note(part.runner.met(), ++taken);
                steps += 3 * costOfStep(part.runner.executor());
            }
        }
        std::ranges::for_each(std::span(kills).subspan(known),
                              [&](const Kill& kill) { seen[kill.mutant] = Exposure::None; });
    }

private:
    struct Part {
        const GoalSet* goals = nullptr;
        int first = 0;
        GoalRunner runner;
        bool starts = false;
        std::vector<int> atStart;
        Configuration start;
    };

    std::vector<Part> parts_;
    int size_;
};

class RuinAndRecreate {
public:
    /// `best` is by merit; one that is None is not wanted.
    RuinAndRecreate(const CompactionRequest& request, MeritRunner& goals, std::vector<Exposure> best, Job& job)
        : request_(request), goals_(goals), best_(std::move(best)), job_(job), executor_(request.machine),
          random_(request.seed), seen_(best_.size(), Exposure::Outputs), counts_(best_.size()) {
        if (request.mutants != nullptr && !request.mutants->empty()) {
            lockstep_.emplace(schema_.emplace(request.machine, *request.mutants));
        }
        for (int merit = 0; merit < std::ssize(best_); ++merit) {
            wanted_.insert(wanted_.end(), best_[merit] != Exposure::None ? 1 : 0, merit);
        }
    }

    /// The inputs of `spare` tests may be spliced in too.
    std::vector<Inputs> run(const std::vector<Inputs>& tests, std::span<const Inputs> spare) && {
        for (const Inputs& test : spare) {
            remember(evaluated(test, wanted_));
        }
        for (const Inputs& test : tests) {
            put(tests_.size(), evaluated(test, wanted_));
        }
        const auto mayGoOn = [&] { return work() < budgets::kStepsOfCompaction * job_.effort() && job_.proceed(); };
        // A long test is long for a reason, and costly to run. So it only gets a few tries at joining another.
        for (int round = 0; round < kTriesOfLongTest; ++round) {
            for (int index = 0; index < std::ssize(tests_) && mayGoOn(); ++index) {
                if (tests_[index].isLong()) {
                    tryWith(index, {});
                }
            }
        }
        for (std::int64_t lastGain = work(); mayGoOn() && work() - lastGain < patience();) {
            const int before = size_;
            const int index = anyTest(false);
            if (index < 0) {
                break;
            }
            tryWith(index, ruined(tests_[index]));
            lastGain = size_ < before ? work() : lastGain;
        }
        std::vector<Inputs> kept;
        for (const Test& test : tests_) {
            kept.insert(kept.end(), test.isKept() ? 1 : 0, test.inputs);
        }
        return kept;
    }

private:
    static constexpr int kSplices = 40; ///< tried for one lost merit
    static constexpr int kTriesOfLongTest = 4;

    struct Test {
        Inputs inputs;
        std::vector<std::uint64_t> places; ///< before each input, and at the end
        std::vector<int> fired;            ///< the first for each input, or -1
        std::vector<Kill> kills;           ///< some or all of its merits

        int undrawn = 0; ///< of its inputs

        bool isKept() const { return !kills.empty(); }

        bool isLong() const { return std::ssize(inputs) > 3 * budgets::kInputsOfShortTest; }

        int size() const { return isKept() ? static_cast<int>(inputs.size()) + 1 : 0; }
    };

    /// A test that has had a merit, and after how many inputs.
    using Witness = std::pair<const Test*, int>;

    void remember(const Test& test) {
        constexpr std::size_t kMostWitnesses = 8;
        const Test* kept = &earlier_.emplace_back(Test{test.inputs, test.places, test.fired});
        for (const Kill& kill : test.isLong() ? std::span<const Kill>() : test.kills) {
            std::vector<Witness>& known = witnesses_[kill.mutant];
            (known.size() < kMostWitnesses ? known.emplace_back()
                                           : known[random_.below(kMostWitnesses)]) = {kept, kill.inputs};
        }
    }

    std::int64_t work() const { return goals_.steps + (lockstep_ ? lockstep_->evaluations() : 0); }

    /// A small suite has few neighbours.
    std::int64_t patience() const {
        std::int64_t inputs = 0;
        std::ranges::for_each(tests_, [&](const Test& test) { inputs += test.isLong() ? 0 : test.size(); });
        return budgets::kStepsOfCompactionPerInput * inputs * job_.effort();
    }

    /// Without its kills. It ends before a step that the model cannot take.
    Test traced(Inputs inputs) {
        Test test{std::move(inputs)};
        Configuration here;
        for (bool runs = executor_.start(); runs;) {
            executor_.savePlace(here.place);
            test.places.push_back(here.hash());
            const std::size_t at = test.fired.size();
            runs = at < test.inputs.size() && executor_.send(test.inputs[at].input, test.inputs[at].arguments) &&
                   executor_.wasAllowed(test.inputs[at].input, test.inputs[at].arguments);
            if (runs) {
                const auto fired = std::ranges::find_if(
                    executor_.fired(), [&](int t) { return t < request_.machine->model().declaredTransitions(); });
                test.undrawn += sentUndrawn(*request_.machine, executor_, test.inputs[at].input) ? 1 : 0;
                test.fired.push_back(fired == executor_.fired().end() ? -1 : *fired);
            }
        }
        test.inputs.resize(test.fired.size());
        goals_.steps += 1 + std::ssize(test.inputs) / 2;
        return test;
    }

    void findKills(Test& test, std::span<const int> merits) {
        if (merits.empty()) {
            return;
        }
        for (const int merit : merits) {
            seen_[merit] = static_cast<Exposure>(static_cast<int>(best_[merit]) - 1);
        }
        test.kills = lockstep_ ? lockstep_->run(test.inputs, seen_) : std::vector<Kill>();
        // One that a state has shown may go on to an output.
        std::erase_if(test.kills, [&](const Kill& kill) { return kill.before >= best_[kill.mutant]; });
        for (const int merit : merits) {
            seen_[merit] = Exposure::None;
        }
        goals_.addGoals(test.inputs, seen_, merits, test.kills);
        std::ranges::for_each(merits, [&](int merit) { seen_[merit] = Exposure::Outputs; });
    }

    Test evaluated(Inputs inputs, std::span<const int> merits) {
        Test test = traced(std::move(inputs));
        findKills(test, merits);
        return test;
    }

    /// Gives the test that was there.
    Test put(std::size_t index, Test test) {
        tests_.resize(std::max(tests_.size(), index + 1));
        std::ranges::for_each(test.kills, [&](const Kill& kill) { ++counts_[kill.mutant]; });
        std::ranges::for_each(tests_[index].kills, [&](const Kill& kill) { --counts_[kill.mutant]; });
        size_ += test.size() - tests_[index].size();
        undrawn_ += test.undrawn - tests_[index].undrawn;
        return std::exchange(tests_[index], std::move(test));
    }

    std::vector<int> onlyIn(const Test& test) const {
        std::vector<int> merits;
        for (const Kill& kill : test.kills) {
            merits.insert(merits.end(), counts_[kill.mutant] == 1 ? 1 : 0, kill.mutant);
        }
        return merits;
    }

    /// Drops what comes after the last kill that no other test has.
    void trim(std::size_t index) {
        int needed = -1;
        for (const Kill& kill : tests_[index].kills) {
            needed = counts_[kill.mutant] == 1 ? std::max(needed, kill.inputs) : needed;
        }
        if (tests_[index].isKept() && needed < std::ssize(tests_[index].inputs)) {
            const Test& test = tests_[index];
            Test shorter = needed < 0 ? Test() : traced({test.inputs.begin(), test.inputs.begin() + needed});
            std::ranges::copy_if(test.kills, std::back_inserter(shorter.kills),
                                 [&](const Kill& kill) { return kill.inputs <= needed; });
            put(index, std::move(shorter));
        }
    }

    /// -1 if there is none of that kind.
    int anyTest(bool isLong) {
        int chosen = -1;
        for (int index = 0, found = 0; index < std::ssize(tests_); ++index) {
            chosen = tests_[index].isKept() && tests_[index].isLong() == isLong && random_.below(++found) == 0 ? index
                                                                                                               : chosen;
        }
        return chosen;
    }

    /// One of the positions from `first` to `last` at which a test is in a place, or -1.
    int positionIn(const Test& test, std::uint64_t place, int first, int last) {
        int chosen = -1;
        for (int at = std::max(first, 0), found = 0; at <= last && at < std::ssize(test.places); ++at) {
            chosen = test.places[at] == place && random_.below(++found) == 0 ? at : chosen;
        }
        return chosen;
    }

    Test ruined(const Test& test) {
        constexpr int kLongestStretch = 12;
        const int length = static_cast<int>(test.inputs.size());
        if (length == 0 || random_.chance(0.15)) {
            return {};
        }
        const int begin = random_.below(length);
        const int end =
            positionIn(test, test.places[begin], begin + 1, begin + (random_.chance(0.5) ? 2 : kLongestStretch));
        Inputs rest = test.inputs;
        rest.erase(rest.begin() + (end < 0 && random_.chance(0.5) ? length - 1 : begin),
                   end < 0 ? rest.end() : rest.begin() + end);
        return evaluated(std::move(rest), onlyIn(test));
    }

    /// The host with a stretch of the donor that leads up to a kill, if the stretch fits and does there what it did.
    std::optional<Test> spliced(const Test& host, const Test& donor, int killAt, int room) {
        const int end =
            random_.chance(0.6) ? killAt : std::max(0, killAt - random_.below(random_.chance(0.5) ? 4 : killAt + 1));
        const int begin = std::max(0, end - 1 - random_.below(random_.chance(0.6) ? 3 : end + 1));
        const int length = static_cast<int>(host.inputs.size());
        const int from = random_.chance(0.25) ? positionIn(host, donor.places[begin], length, length)
                                              : positionIn(host, donor.places[begin], 0, length);
        if (from < 0 || begin == end) {
            return std::nullopt;
        }
        int to = positionIn(host, donor.places[end], from, random_.chance(0.5) ? from : from + end - begin + 1);
        to = to >= 0 ? to : positionIn(host, donor.places[end], from, length);
        to = to >= 0 ? to : length;
        const int growth = end - begin - (to - from);
        if (growth > room ||
            length + growth > std::min(request_.maxLength, std::max(length + (host.isLong() ? length / 8 : 0),
                                                                    budgets::kInputsOfShortTest))) {
            return std::nullopt;
        }
        Inputs inputs(host.inputs.begin(), host.inputs.begin() + from);
        inputs.insert(inputs.end(), donor.inputs.begin() + begin, donor.inputs.begin() + end);
        inputs.insert(inputs.end(), host.inputs.begin() + to, host.inputs.end());
        if (inputs == host.inputs) {
            return std::nullopt;
        }
        Test test = traced(std::move(inputs));
        const bool fits =
            std::ssize(test.fired) == length + growth &&
            std::equal(donor.fired.begin() + begin, donor.fired.begin() + end, test.fired.begin() + from) &&
            std::equal(host.fired.begin() + to, host.fired.end(), test.fired.begin() + from + end - begin);
        return fits ? std::optional(std::move(test)) : std::nullopt;
    }

    /// The host with one number of the donor's in an input that both have, if it still goes the same way.
    std::optional<Test> withArgumentOf(const Test& host, const Test& donor, int killAt) {
        if (killAt == 0 || host.inputs.empty()) {
            return std::nullopt;
        }
        const Stimulus& given = donor.inputs[random_.below(killAt)];
        const int length = static_cast<int>(host.inputs.size());
        Inputs inputs = host.inputs;
        for (int i = 0, first = random_.below(length); i < length && !given.arguments.cells.empty(); ++i) {
            Stimulus& own = inputs[(first + i) % length];
            const int cell = random_.below(static_cast<int>(given.arguments.cells.size()));
            if (own.input == given.input && request_.machine->stringArguments(own.input).empty() &&
                std::exchange(own.arguments.cells[cell], given.arguments.cells[cell]) != given.arguments.cells[cell]) {
                Test test = traced(std::move(inputs));
                return test.fired == host.fired ? std::optional(std::move(test)) : std::nullopt;
            }
        }
        return std::nullopt;
    }

    /// The splice that wins back the most lost merits for its inputs, and loses none.
    std::optional<std::pair<int, Test>> bestSplice(const Test& donor, std::span<const Kill> lost, int room) {
        std::optional<std::pair<int, Test>> best;
        double bestYield = 0;
        for (int tried = 0, drawn = 0; tried < kSplices && drawn < 10 * kSplices; ++drawn) {
            const int host = anyTest(donor.isLong());
            if (host < 0) {
                break;
            }
            const Kill& kill = lost[random_.below(static_cast<int>(lost.size()))];
            const std::vector<Witness>& others = witnesses_[kill.mutant];
            const auto [from, killAt] = others.empty() || random_.chance(0.5)
                                            ? Witness{&donor, kill.inputs}
                                            : others[random_.below(static_cast<int>(others.size()))];
            std::optional<Test> test = random_.chance(0.15) ? withArgumentOf(tests_[host], *from, killAt)
                                                            : spliced(tests_[host], *from, killAt, room);
            ++goals_.steps;
            if (!test) {
                continue;
            }
            ++tried;
            std::vector<int> merits;
            std::ranges::transform(lost, std::back_inserter(merits), &Kill::mutant);
            findKills(*test, merits);
            const double yield =
                static_cast<double>(test->kills.size()) / std::max(0.25, test->size() - tests_[host].size() + 0.5);
            if (yield <= bestYield) {
                continue;
            }
            const std::vector<int> own = onlyIn(tests_[host]);
            std::vector<Kill> won = std::exchange(test->kills, {});
            findKills(*test, own);
            if (test->kills.size() == own.size()) {
                test->kills.insert(test->kills.end(), won.begin(), won.end());
                best.emplace(host, std::move(*test));
                bestYield = yield;
            }
        }
        return best;
    }

    /// Puts a ruined test in the place of one, and keeps it there if what is lost can be won back for no more.
    void tryWith(int first, Test ruin) {
        const int limit = size_;
        ++goals_.steps; // also a test without inputs must use up the budget

        const int mostUndrawn = undrawn_;

        std::vector<std::pair<int, Test>> undo;
        undo.emplace_back(first, put(first, std::move(ruin)));
        const Test donor = undo.front().second;
        std::vector<Kill> lost = donor.kills;
        const auto isBack = [&](const Kill& kill) { return counts_[kill.mutant] > 0; };
        for (std::erase_if(lost, isBack); !lost.empty(); std::erase_if(lost, isBack)) {
            std::optional<std::pair<int, Test>> splice = bestSplice(donor, lost, limit - size_);
            if (!splice) {
                break;
            }
            undo.emplace_back(splice->first, put(splice->first, std::move(splice->second)));
        }
        if (!lost.empty() || undrawn_ > mostUndrawn) {
            std::for_each(undo.rbegin(), undo.rend(), [this](auto& each) { put(each.first, std::move(each.second)); });
            return;
        }
        std::map<int, Test> originals;
        std::ranges::for_each(undo, [&](auto& each) { originals.insert(std::move(each)); });
        for (auto& [index, original] : originals) {
            if (tests_[index].isKept() && tests_[index].inputs == original.inputs) {
                put(index, std::move(original));
            } else if (tests_[index].isKept()) {
                put(index, evaluated(tests_[index].inputs, wanted_));
                remember(tests_[index]);
            }
        }
        for (std::size_t index = 0; index < tests_.size(); ++index) {
            trim(index);
        }
    }

    const CompactionRequest& request_;
    MeritRunner& goals_;
    std::vector<Exposure> best_;
    Job& job_;
    std::optional<MutantSchema> schema_;
    std::optional<Lockstep> lockstep_;
    Executor executor_;
    Random random_;
    std::vector<int> wanted_;
    std::vector<Exposure> seen_; ///< Outputs, but for the merits that are being looked for
    std::vector<int> counts_;    ///< by merit, the tests that are known to have it
    std::vector<Test> tests_;
    std::deque<Test> earlier_;
    std::vector<std::vector<Witness>> witnesses_{best_.size()}; ///< by merit, among those
    int size_ = 0;                                              ///< inputs and resets
    int undrawn_ = 0;
};

/// Of the fixed tests and then the others.
MutationScore meritsOf(const CompactionRequest& request, std::span<const Inputs> tests, MeritRunner& goals, Job& job) {
    MutationScore score = scoreMutants(
        request.machine, request.mutants != nullptr ? *request.mutants : std::vector<Mutant>(), tests, job);
    score.best.resize(goals.size());
    std::vector<Exposure> unseen(goals.size());
    for (std::size_t test = 0; test < tests.size() && job.proceed(); ++test) {
        goals.addGoals(tests[test], unseen, {}, score.catches[test]);
        for (const Kill& kill : score.catches[test]) {
            score.best[kill.mutant] = std::max(score.best[kill.mutant], kill.by);
        }
    }
    return score;
}

} // namespace

std::optional<std::vector<Inputs>> compactSuite(const CompactionRequest& request, Job& job) {
    const std::size_t mutants = request.mutants != nullptr ? request.mutants->size() : 0;
    MeritRunner goals(request, static_cast<int>(mutants));
    std::vector<Inputs> tests = request.fixed;
    std::ranges::transform(request.tests, std::back_inserter(tests),
                           [&](const Inputs& test) { return allowedOf(request.machine, test); });
    MutationScore score;
    bool isScored = false;
    withGraceAfterAStop(job, [&](Job& own) {
        score = meritsOf(request, tests, goals, own);
        isScored = own.proceed();
    });
    if (!isScored) {
        return std::nullopt;
    }
    tests = withoutSpares(std::move(tests), score, request.fixed.size(), request.keepsTestsWhole);
    tests.erase(tests.begin(), tests.begin() + std::ssize(request.fixed));
    if (request.keepsTestsWhole || mutants > budgets::kMutantsOfCompaction ||
        goals.steps > budgets::kStepsOfCompaction / 100 || !job.proceed()) {
        return tests;
    }
    std::vector<Exposure> wanted = score.best;
    for (const std::vector<Kill>& catches : std::span(score.catches).first(request.fixed.size())) {
        for (const Kill& kill : catches) {
            wanted[kill.mutant] = kill.by == score.best[kill.mutant] ? Exposure::None : wanted[kill.mutant];
        }
    }
    return RuinAndRecreate(request, goals, std::move(wanted), job).run(tests, request.tests);
}

} // namespace pathfront::inline generate
