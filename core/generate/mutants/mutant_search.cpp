#include "core/generate/mutants/mutant_search.h"

#include "core/analysis/budgets.h"
#include "core/explore/reach.h"
#include "core/generate/mutants/equivalence.h"
#include "core/generate/mutants/hard_mutants.h"
#include "core/generate/mutants/mutant_tour.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/generate/mutants/targeted_inputs.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace pathfront::inline generate {
namespace {

/// What the searches for all batches share.
struct MutantSearchContext {
    const MutantSearchOptions& options;
    Job& job;
    std::shared_ptr<const MoveRules> rules;
    Prover prover;
    RandomWalker walker;
    std::vector<Inputs> tests;
    MutantSearchResult result;
    ReachOptions reaching{options.maxLength, budgets::kMovesToMutant, options.closed};
    int caught = 0;    ///< in the batches that are done
    int misses = 0;    ///< mutants that the solver's arguments did not catch
    int undecided = 0; ///< mutants that induction did not settle, weighted
};

class MutantBatchSearch {
public:
    using Method = EquivalenceProver::Method;

    /// `reasons` are those of the batch's mutants.
    MutantBatchSearch(MutantSearchContext& context, std::span<const Mutant> batch, std::span<std::string> reasons)
        : context_(context), job_(context.job), batch_(batch), reasons_(reasons),
          schema_(context.rules->machine(), batch), prover_(schema_, job_.stopToken()),
          killMatrix_(schema_, *context.rules, context.tests, job_.stopToken()) {}

    /// Gives how well each mutant is seen by the tests so far.
    std::vector<Exposure> run() {
        std::vector<Exposure> seen = dismissWhatWasCaught();
        dismissWhatNeverRuns();
        prove(unseen(), Method::Terms);
        killMatrix_.keep(true, {});
        MutantTour tour(schema_, context_.rules, killMatrix_, context_.walker, context_.reaching, job_.stopToken());
        while (job_.proceed() && tour.advance()) {
            report();
        }
        prove(unseen(), Method::Steps);
        findApproaches(tour);
        walkAtRandom(tour, budgets::kShortRandomWalk * job_.effort(), Exposure::Outputs);
        aimAlongApproaches();
        varyLongTests(tour);
        proveByInduction();
        aimAtOtherGuards();
        walkAtRandom(tour, mayStillProve() ? budgets::kLongRandomWalk * job_.effort() : 0, Exposure::State);
        killMatrix_.close();
        context_.caught += caught();
        context_.result.evaluations += killMatrix_.evaluations();
        for (int mutant = 0; mutant < std::ssize(seen); ++mutant) {
            if (seen[mutant] == Exposure::None && reasons_[mutant].empty()) {
                seen[mutant] = killMatrix_.seen(mutant);
            }
        }
        return seen;
    }

private:
    static constexpr int kMostMisses = 500;

    std::vector<Exposure> dismissWhatWasCaught() {
        std::vector<Inputs> existing = context_.options.existing;
        const KillMatrix given(schema_, *context_.rules, existing, job_.stopToken());
        std::vector<Exposure> seen;
        for (int mutant = 0; mutant < std::ssize(reasons_); ++mutant) {
            if (seen.emplace_back(given.seen(mutant)) != Exposure::None) {
                killMatrix_.dismiss(mutant);
            }
        }
        return seen;
    }

    /// A change of what a transition does is never executed if that transition cannot fire.
    void dismissWhatNeverRuns() {
        const Model& model = schema_.real()->model().written();
        for (const int index : unseen()) {
            const Mutant& mutant = batch_[index];
            const auto isInAction = [&](const Statement& s) {
                return s.span.begin <= mutant.span.begin && mutant.span.end <= s.span.end;
            };
            if (mutant.transition != Mutant::kNone && context_.options.closed[mutant.transition] &&
                std::ranges::none_of(context_.prover.possibleFaults(mutant.transition),
                                     [](const Fault& f) { return !outgrowsItsType(f); }) &&
                !mutant.span.empty() && mutant.kind != MutantKind::Timing &&
                std::ranges::any_of(model.transitions[mutant.transition].action, isInAction)) {
                reasons_[index] = "its transition can never fire";
                killMatrix_.dismiss(index);
                ++proofs_;
            }
        }
    }

    bool mayStillProve() const { return context_.undecided < budgets::kUndecidedMutants * job_.effort(); }

    /// The mutants that are seen less well than that.
    std::vector<int> unseen(Exposure by = Exposure::State) const {
        std::vector<int> open;
        for (int mutant = 0; mutant < std::ssize(reasons_); ++mutant) {
            if (killMatrix_.seen(mutant) < by) {
                open.push_back(mutant);
            }
        }
        return open;
    }

    int caught() const { return static_cast<int>(reasons_.size() - unseen().size()) - proofs_; }

    void report() const {
        const std::vector<std::string>& all = context_.result.reasons;
        context_.options.report(static_cast<int>(all.size()), context_.caught + caught(), earlierProofs_ + proofs_);
    }

    void prove(std::span<const int> mutants, Method method) {
        std::vector<EquivalenceProver::Answer> answers(mutants.size());
        job_.forEach(std::ssize(mutants), [&](std::int64_t i, int /*thread*/) {
            answers[i] = prover_.decide(mutants[i], method, job_.stopToken());
        });
        for (std::size_t i = 0; i < mutants.size(); ++i) {
            if (const auto& [equivalent, suspect] = answers[i]; equivalent) {
                reasons_[mutants[i]] = *equivalent;
                killMatrix_.dismiss(mutants[i]);
                ++proofs_;
            } else if (suspect && std::ssize(*suspect) <= context_.options.maxLength) {
                offer(*suspect);
            }
        }
        report();
    }

    bool isOpen(int mutant) const { return killMatrix_.seen(mutant) == Exposure::None; }

    /// A few open mutants at a time, since a test for one often catches others. `work` says whether to go on.
    template <typename Work>
    void inWaves(const Work& work) {
        constexpr std::size_t kWave = 4;
        std::vector<int> wave;
        for (int mutant = 0; mutant < std::ssize(reasons_) && job_.proceed();) {
            for (wave.clear(); wave.size() < kWave && mutant < std::ssize(reasons_); ++mutant) {
                if (isOpen(mutant)) {
                    wave.push_back(mutant);
                }
            }
            if (!work(wave)) {
                return;
            }
        }
    }

    /// The transition, and then the others on its trigger: a wrong guard may show only where one of those fires.
    std::vector<int> withRivals(int transition) const {
        std::vector<int> all{transition};
        const MutantSchema::Trigger trigger = schema_.triggerOf(transition);
        std::ranges::copy_if(schema_.real()->leaving(trigger.first), std::back_inserter(all),
                             [&](int other) { return other != transition && schema_.triggerOf(other) == trigger; });
        return all;
    }

    std::optional<Inputs> killingInputsFor(int mutant) const {
        constexpr int kMostTries = 6;
        int tries = 0;
        for (const int site : schema_.transitionsOf(mutant)) {
            for (const int transition : withRivals(site)) {
                const auto approach = approaches_.find(transition);
                if (approach == approaches_.end() || ++tries > kMostTries) {
                    continue;
                }
                if (auto inputs = solveKillingInputs(schema_, mutant, transition, approach->second, job_.stopToken())) {
                    return inputs;
                }
            }
        }
        return std::nullopt;
    }

    /// For changes that show only with exact arguments, which random walks miss.
    void aimAlongApproaches() {
        inWaves([&](const std::vector<int>& wave) {
            std::vector<std::optional<Inputs>> aimed(wave.size());
            job_.forEach(std::ssize(wave),
                         [&](std::int64_t i, int /*thread*/) { aimed[i] = killingInputsFor(wave[i]); });
            for (std::size_t i = 0; i < wave.size(); ++i) {
                if (aimed[i] && isOpen(wave[i]) && std::ssize(*aimed[i]) <= context_.options.maxLength) {
                    offer(*aimed[i]);
                }
                context_.misses += isOpen(wave[i]) ? 1 : 0;
            }
            report();
            return context_.misses < kMostMisses * job_.effort();
        });
    }

    void aimAtOtherGuards() {
        std::vector<int> open = unseen();
        open.resize(std::min<std::size_t>(open.size(), std::size_t{budgets::kUndecidedMutants} * job_.effort()));
        for (const Inputs& inputs : inputsToOtherGuards(schema_, open, context_.options.maxLength, job_)) {
            offer(inputs);
        }
        report();
    }

    void varyLongTests(const MutantTour& tour) {
        constexpr std::size_t kLongTest = 12;
        constexpr std::size_t kMostTests = 16;
        std::vector<Inputs> tests;
        for (const auto& [transition, approach] : approaches_) {
            if (approach.size() > kLongTest && tests.size() < kMostTests) {
                tests.push_back(approach);
            }
        }
        const Configuration from = start();
        Random& random = context_.walker.random;
        std::vector<int> open = unseen();
        for (std::int64_t spent = 0;
             !tests.empty() && !open.empty() && spent < budgets::kShortRandomWalk * job_.effort() && job_.proceed();) {
            const int transition = schema_.transitionsOf(open[random.below(static_cast<int>(open.size()))]).front();
            Inputs varied = variationOf(tests[random.below(static_cast<int>(tests.size()))], from, context_.walker,
                                        {context_.options.maxLength, tour.inputsLikelyToKill(transition), transition});
            spent += std::ssize(varied) + 1 - killMatrix_.evaluations();
            const bool gained = killMatrix_.keep(true, std::move(varied));
            spent = gained ? 0 : spent + killMatrix_.evaluations();
            open = gained ? unseen() : open;
        }
        report();
    }

    void proveByInduction() {
        // A failure takes longer on a larger model.
        const std::ptrdiff_t weight = 1 + std::ssize(schema_.real()->model().transitions) / 128;
        inWaves([&](const std::vector<int>& wave) {
            if (!mayStillProve()) {
                return false;
            }
            prove(wave, Method::Induction);
            const auto failures = std::ranges::count_if(wave, [&](int mutant) { return isOpen(mutant); });
            context_.undecided += static_cast<int>(failures * weight);
            return true;
        });
    }

    /// Keeps a test if it catches something, and carries it on if that makes an output differ.
    void offer(const Inputs& test) {
        constexpr int kSuffixes = 64;
        constexpr int kSuffixLength = 16;
        const auto byOutputs = [&](const Inputs& inputs) {
            return std::ranges::count(killMatrix_.trial(true, inputs), Exposure::Outputs, &Kill::by);
        };
        const RandomWalker::WalkOptions walkOptions{
            std::min(static_cast<int>(test.size()) + kSuffixLength, context_.options.maxLength)};
        Inputs best = test;
        for (int i = 0; i < kSuffixes && byOutputs(best) == 0; ++i) {
            best = context_.walker.walk(start(), test, walkOptions);
        }
        killMatrix_.keep(true, std::move(best));
    }

    Configuration start() const {
        Executor executor(schema_.real());
        executor.start();
        Configuration settled;
        executor.save(settled);
        return settled;
    }

    /// Inputs that fire each transition with open mutants, as found by reach().
    void findApproaches(const MutantTour& tour) {
        constexpr std::size_t kMostApproaches = 512;
        std::set<int> wanted;
        for (int t = 0; t < std::ssize(schema_.real()->model().transitions) && wanted.size() < kMostApproaches; ++t) {
            if (!tour.inputsLikelyToKill(t).empty()) {
                std::ranges::copy(withRivals(t), std::inserter(wanted, wanted.end()));
            }
        }
        // A change anywhere may show only in the transitions that are hardest to fire.
        constexpr std::size_t kHardest = 4;
        std::set<std::pair<std::size_t, int>, std::greater<>> byLength;
        for (int t = 0; t < std::ssize(schema_.real()->model().transitions) && !wanted.empty() &&
                        byLength.size() < kMostApproaches;
             ++t) {
            byLength.emplace(context_.options.approachTo(t).value_or(Inputs()).size(), t);
        }
        for (const auto& [length, transition] : byLength | std::views::take(kHardest)) {
            wanted.insert(transition);
        }
        const std::vector<int> transitions(wanted.begin(), wanted.end());
        std::vector<Reached> found(transitions.size());
        job_.forEach(std::ssize(transitions), [&](std::int64_t i, int /*thread*/) {
            const ReachTarget reachTarget{ReachTarget::Kind::Transition, transitions[i]};
            // A tour's way there may be long, so a direct one is sought, but only where there is any.
            if (std::optional<Inputs> known = context_.options.approachTo(transitions[i])) {
                found[i] =
                    reach(context_.rules, context_.prover, {&reachTarget, 1}, context_.reaching, job_.stopToken());
                if (!found[i].witness) {
                    found[i].witness = std::move(known);
                }
            }
        });
        for (std::size_t i = 0; i < found.size(); ++i) {
            approaches_[transitions[i]] = found[i].witness.value_or(Inputs());
        }
    }

    /// Walks of all lengths from the start, until so many steps have passed since the last catch.
    void walkAtRandom(const MutantTour& tour, std::int64_t patience, Exposure wanted) {
        constexpr int kLongestPower = 8;
        constexpr int kCostOfChoosing = 10; ///< a step of a walk, in steps of a mutant
        const Configuration from = start();
        Random& random = context_.walker.random;
        std::vector<int> open = unseen(wanted);
        for (std::int64_t spent = 0; !open.empty() && spent < patience && job_.proceed();) {
            const std::vector<int>& places = schema_.transitionsOf(open[random.below(static_cast<int>(open.size()))]);
            const int transition = places[random.below(static_cast<int>(places.size()))];
            const Inputs& approach = approaches_[transition];
            const int known = static_cast<int>(approach.size());
            const int kept = random.chance(0.5) ? std::max(0, known - random.below(2)) : random.below(known + 1);
            const int length = std::min(known + (4 << random.below(kLongestPower + 1)), context_.options.maxLength);
            Inputs walk = context_.walker.walk(
                from, std::span(approach).first(kept),
                {length, tour.inputsLikelyToKill(transition), random.chance(0.5) ? transition : -1});
            spent += kCostOfChoosing * (std::ssize(walk) + 1) - killMatrix_.evaluations();
            const bool gained = killMatrix_.keep(true, std::move(walk));
            spent = gained ? 0 : spent + killMatrix_.evaluations();
            if (gained) {
                open = unseen(wanted);
                report();
            }
        }
    }

    MutantSearchContext& context_;
    Job& job_;
    std::span<const Mutant> batch_;
    std::span<std::string> reasons_;
    MutantSchema schema_;
    EquivalenceProver prover_;
    KillMatrix killMatrix_;
    std::map<int, Inputs> approaches_; ///< by transition
    int proofs_ = 0;
    int earlierProofs_ =
        static_cast<int>(std::ranges::count_if(context_.result.reasons, std::not_fn(&std::string::empty)));
};

/// Drops the spare tests, and scores the rest afresh. Changes nothing if that is not over soon after a stop.
void trimAndScore(const MachineRef& machine, MutantSearchResult& result, std::size_t given,
                  const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kGrace(250);
    Job job(1, std::nullopt, [&](Job& self) {
        const auto scoreOf = [&](const std::vector<Inputs>& tests) {
            return scoreMutants(machine, result.score.mutants, tests, self.stopToken());
        };
        std::vector<Inputs> tests = withoutSpares(result.tests, scoreOf(result.tests), given);
        MutationScore score = scoreOf(tests);
        if (self.proceed()) {
            result.tests = std::move(tests);
            result.score = std::move(score);
        }
    });
    for (bool late = false; !job.waitFor(late ? kGrace : kGrace / 10); late = stop.stop_requested()) {
        if (late) {
            job.stop();
        }
    }
    if (const std::string failure = job.status().failure; !failure.empty()) {
        throw std::runtime_error(failure);
    }
}

} // namespace

MutantSearchResult searchMutants(const MachineRef& machine, const MutantSearchOptions& options, Job& job) {
    const std::vector<Mutant> mutants = mutantsOf(machine->model());
    options.report(static_cast<int>(mutants.size()), 0, 0);
    MutantSearchContext context{options,
                                job,
                                std::make_shared<MoveRules>(machine),
                                Prover(machine, job.stopToken()),
                                RandomWalker(options.guide, options.seed),
                                options.existing};
    MutantSearchResult& result = context.result;
    const bool starts = Executor(machine).start();
    result.reasons.resize(mutants.size(), starts ? "" : "the model faults before its first input");
    result.score = {.mutants = mutants, .best = std::vector<Exposure>(mutants.size())};
    for (const std::span<const Mutant> batch : batchesOf(machine->model(), mutants)) {
        if (starts && job.proceed()) {
            const std::ptrdiff_t first = batch.data() - mutants.data();
            std::ranges::copy(
                MutantBatchSearch(context, batch, std::span(result.reasons).subspan(first, batch.size())).run(),
                result.score.best.begin() + first);
        }
    }
    const std::size_t given = options.existing.size();
    result.tests = std::move(context.tests);
    result.score.catches.resize(result.tests.size());
    trimAndScore(machine, result, given, job.stopToken());
    result.tests.erase(result.tests.begin(), result.tests.begin() + static_cast<std::ptrdiff_t>(given));
    return std::move(result);
}

} // namespace pathfront::inline generate
