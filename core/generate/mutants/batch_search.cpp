#include "core/generate/mutants/batch_search.h"

#include "core/analysis/budgets.h"
#include "core/analysis/effects.h"
#include "core/generate/mutants/equivalence.h"
#include "core/generate/mutants/hard_mutants.h"
#include "core/generate/mutants/mutant_tour.h"
#include "core/generate/mutants/revealing_suffix.h"
#include "core/generate/mutants/targeted_inputs.h"

#include <algorithm>
#include <ranges>

namespace pathfront::inline generate {
namespace {

class BatchSearch {
public:
    using Method = EquivalenceProver::Method;

    BatchSearch(const BatchContext& context, std::span<const Mutant> batch, std::uint64_t seed,
                const std::function<void(int, int)>& report)
        : context_(context), options_(context.options), job_(context.job), batch_(batch), report_(report),
          walker_(context.guideRules, seed), schema_(context.rules->machine(), batch),
          killMatrix_(schema_, *context.rules, context.tests, tests_, job_.stopToken()),
          revealer_(schema_, context.rules, job_.stopToken()), proofs_(batch.size()) {}

    BatchFindings run() && {
        dismissWhatWasCaught();
        dismissWhatNeverRuns();
        killMatrix_.keep(true, {});
        MutantTour tour(schema_, context_.rules, context_.ways, killMatrix_, walker_, reaching_,
                        budgets::kStepsOfMutantTour * job_.effort(), job_.stopToken());
        walker_.sendsUndrawn = false;
        while (maySeek() && tour.advance()) {
            report();
        }
        proveInWaves(Method::Terms, std::ssize(batch_), Exposure::Outputs);
        findApproaches(tour);
        OtherGuards(schema_, unseen(Exposure::State))
            .aimAtTheEndOf(approaches_, killMatrix_, options_.maxLength, [this] { return maySeek(); });
        reveal();
        proveInWaves(Method::Steps, budgetOf(budgets::kProofsOfMutantSteps), options_.wanted);
        aimAlongApproaches();
        walkAtRandom(tour, budgetOf(budgets::kShortRandomWalk), Exposure::Outputs);
        repeatTransitions();
        aimAlongLongTests();
        walker_.sendsUndrawn = true;
        proveByInduction();
        walkAtRandom(tour, mayStillProve() ? budgetOf(budgets::kLongRandomWalk) : 0, options_.wanted);
        varyLongTests(tour);
        aimAtOtherGuards();
        killMatrix_.close();
        std::vector<Exposure> seen(batch_.size());
        for (int mutant = 0; mutant < std::ssize(seen); ++mutant) {
            seen[mutant] = dismissed_.contains(mutant) ? dismissed_[mutant] : killMatrix_.seen(mutant);
        }
        return {std::move(tests_), std::move(seen), std::move(proofs_), killMatrix_.evaluations()};
    }

private:
    std::int64_t budgetOf(std::int64_t budget) const { return budgets::shareOf(budget, context_.share); }

    void forEach(std::ptrdiff_t count, const std::function<void(std::int64_t)>& task) const {
        if (context_.isAlone) {
            job_.forEach(count, [&](std::int64_t i, int /*thread*/) { task(i); });
        }
        for (std::int64_t i = 0; !context_.isAlone && i < count && job_.proceed(); ++i) {
            task(i);
        }
    }

    void dismiss(int mutant) {
        dismissed_.emplace(mutant, killMatrix_.seen(mutant));
        killMatrix_.dismiss(mutant);
    }

    void noteProof(int mutant, MutantProof proof) {
        proofs_[mutant] = std::move(proof);
        dismiss(mutant);
        ++proofCount_;
    }

    /// Tests that are extended get nothing new for a mutant that they have caught well enough.
    void dismissWhatWasCaught() {
        if (options_.wanted == Exposure::Outputs || options_.existing.empty()) {
            return;
        }
        std::vector<Inputs> none;
        const KillMatrix given(schema_, *context_.rules, options_.existing, none, job_.stopToken());
        for (int mutant = 0; mutant < std::ssize(batch_); ++mutant) {
            if (given.seen(mutant) != Exposure::None) {
                dismiss(mutant);
            }
        }
    }

    /// A change of what a transition does is never executed if that transition cannot fire.
    void dismissWhatNeverRuns() {
        const Model& model = schema_.real()->model().written();
        for (const int index : unseen(Exposure::State)) {
            const Mutant& mutant = batch_[index];
            const auto isInAction = [&](const Statement& s) {
                return s.span.begin <= mutant.span.begin && mutant.span.end <= s.span.end;
            };
            if (schema_.transitionsOf(index).empty()) {
                noteProof(index, {Exposure::State, "no input ever reaches it"});
            } else if (mutant.transition != Mutant::kNone && options_.closed[mutant.transition] &&
                       std::ranges::none_of(context_.prover.possibleFaults(mutant.transition),
                                            [](const Fault& f) { return !outgrowsItsType(f); }) &&
                       !mutant.span.empty() && mutant.kind != MutantKind::Timing &&
                       (mutant.kind == MutantKind::Reset || (mutant.kind == MutantKind::Target && !model.isChart()) ||
                        std::ranges::any_of(model.transitions[mutant.transition].action, isInAction))) {
                noteProof(index, {Exposure::State, "its transition can never fire"});
            }
        }
    }

    /// Whether to look for more tests.
    bool maySeek() const { return killMatrix_.inputs() < context_.mostInputs && job_.proceed(); }

    bool mayStillProve() const { return undecided_ < budgetOf(budgets::kUndecidedMutants); }

    /// The mutants that are seen less well than that.
    std::vector<int> unseen(Exposure by) const {
        std::vector<int> open;
        for (int mutant = 0; mutant < std::ssize(batch_); ++mutant) {
            if (killMatrix_.seen(mutant) < by) {
                open.push_back(mutant);
            }
        }
        return open;
    }

    bool isOpen(int mutant) const { return killMatrix_.seen(mutant) < options_.wanted; }

    void report() const {
        report_(static_cast<int>(batch_.size() - unseen(options_.wanted).size()) - proofCount_, proofCount_);
    }

    void prove(std::span<const int> mutants, Method method) {
        if (!prover_ && !mutants.empty()) {
            prover_.emplace(schema_, job_.stopToken(), job_.effort());
        }
        std::vector<Exposure> by;
        for (const int mutant : mutants) {
            by.push_back(killMatrix_.seen(mutant) == Exposure::None ? Exposure::State : Exposure::Outputs);
        }
        std::vector<EquivalenceProver::Answer> answers(mutants.size());
        forEach(std::ssize(mutants),
                [&](std::int64_t i) { answers[i] = prover_->decide(mutants[i], method, by[i], job_.stopToken()); });
        for (std::size_t i = 0; i < mutants.size(); ++i) {
            proofWork_ += answers[i].work;
            if (const auto& [equivalent, suspect, work] = answers[i]; equivalent) {
                noteProof(mutants[i], {by[i], *equivalent});
            } else if (suspect && std::ssize(*suspect) <= options_.maxLength) {
                offer(*suspect, mutants[i]);
            }
        }
        report();
    }

    /// A few open mutants at a time, since a test for one often catches others. `work` says whether to go on.
    template <typename Work>
    void inWaves(const Work& work) {
        constexpr std::size_t kWave = 4;
        std::vector<int> wave;
        for (int mutant = 0; mutant < std::ssize(batch_) && job_.proceed();) {
            for (wave.clear(); wave.size() < kWave && mutant < std::ssize(batch_); ++mutant) {
                if (isOpen(mutant)) {
                    wave.push_back(mutant);
                }
            }
            if (!work(wave)) {
                return;
            }
        }
    }

    void proveInWaves(Method method, std::int64_t mostMutants, Exposure wanted) {
        constexpr std::size_t kWave = 32;
        std::vector<int> open = unseen(wanted);
        open.resize(std::min<std::size_t>(open.size(), mostMutants));
        const std::int64_t limit = proofWork_ + budgets::kTransitionsOfMutantProofs * job_.effort();
        for (std::size_t first = 0; first < open.size() && proofWork_ < limit && job_.proceed(); first += kWave) {
            prove(std::span(open).subspan(first, std::min(kWave, open.size() - first)), method);
        }
    }

    /// For mutants that differ from the model after their transition, in a way that few inputs bring out.
    void reveal() {
        const std::int64_t limit = revealer_.work() + budgetOf(budgets::kStepsToRevealMutants);
        for (const int mutant : unseen(Exposure::Outputs)) {
            for (const int transition : schema_.transitionsOf(mutant) | std::views::take(2)) {
                const auto approach = approaches_.find(transition);
                if (approach != approaches_.end() && killMatrix_.seen(mutant) != Exposure::Outputs &&
                    revealer_.work() < limit && maySeek()) {
                    if (std::optional<Inputs> test = revealer_.extended(approach->second, mutant, options_.maxLength)) {
                        killMatrix_.keep(true, std::move(*test));
                    }
                }
            }
        }
        report();
    }

    /// The transition, and then the others on its trigger: a wrong guard may show only where one of those fires.
    std::vector<int> withRivals(int transition) const {
        std::vector<int> all{transition};
        const MutantSchema::Trigger trigger = schema_.triggerOf(transition);
        std::ranges::copy_if(schema_.real()->leaving(trigger.first), std::back_inserter(all),
                             [&](int other) { return other != transition && schema_.triggerOf(other) == trigger; });
        return all;
    }

    /// Whether the solver would take more than this batch's share to follow a whole way.
    bool isCostly(const Inputs& way) const { return context_.share < 1 && std::ssize(way) > 64 * context_.share; }

    std::optional<Inputs> killingInputsFor(int mutant) const {
        constexpr int kMostTries = 6;
        int tries = 0;
        for (const int site : schema_.transitionsOf(mutant)) {
            for (const int transition : withRivals(site)) {
                const auto approach = approaches_.find(transition);
                if (approach == approaches_.end() || ++tries > kMostTries) {
                    continue;
                }
                if (auto inputs = solveKillingInputs(schema_, mutant, transition, approach->second,
                                                     isCostly(approach->second), job_.stopToken())) {
                    return inputs;
                }
            }
        }
        return std::nullopt;
    }

    /// For changes that show only with exact arguments, which random walks miss.
    void aimAlongApproaches() {
        std::int64_t left = budgetOf(budgets::kAimsAtMutants);
        inWaves([&](const std::vector<int>& wave) {
            if (!maySeek()) {
                return false;
            }
            std::vector<std::optional<Inputs>> aimed(wave.size());
            forEach(std::ssize(wave), [&](std::int64_t i) { aimed[i] = killingInputsFor(wave[i]); });
            for (std::size_t i = 0; i < wave.size(); ++i) {
                if (aimed[i] && isOpen(wave[i]) && std::ssize(*aimed[i]) <= options_.maxLength) {
                    offer(*aimed[i], wave[i]);
                }
            }
            report();
            return (left -= std::ssize(wave)) > 0;
        });
    }

    /// For changes that show only once a transition has built on its own results many times.
    void repeatTransitions() {
        const Model& model = schema_.real()->model();
        std::map<int, std::vector<int>> open;
        for (const int mutant : unseen(Exposure::State)) {
            open[schema_.transitionsOf(mutant).front()].push_back(mutant);
        }
        std::int64_t left = budgetOf(budgets::kRepeatedTransitions);
        for (const auto& [transition, mutants] : open) {
            const Effects effects = effectsOf(model.written(), transition < model.declaredTransitions()
                                                                   ? model.written().transitions[transition]
                                                                   : Transition());
            if (approaches_[transition].empty() ||
                std::ranges::find_first_of(effects.reads, effects.writes) == effects.reads.end() || left-- <= 0 ||
                !maySeek()) {
                continue;
            }
            Lockstep::Position position = killMatrix_.position(true);
            const std::int64_t limit = killMatrix_.evaluations() + budgets::kStepsOfRepeating;
            std::set<int> missing(mutants.begin(), mutants.end());
            const auto catchesAll = [&](const Inputs& inputs) {
                for (const Kill& kill :
                     killMatrix_.trial(position, std::span(inputs).subspan(std::max(position.inputs, 0)))) {
                    missing.erase(kill.mutant);
                }
                return missing.empty() || killMatrix_.evaluations() > limit;
            };
            const Inputs test = repeated(context_.rules, approaches_[transition], transition, options_.maxLength,
                                         catchesAll, job_.stopToken());
            killMatrix_.keep(true, test);
            for (const int mutant : mutants) {
                if (isOpen(mutant)) {
                    offer(test, mutant);
                }
            }
        }
        report();
    }

    std::vector<Inputs> longTests() {
        killMatrix_.close();
        std::vector<Inputs> found;
        std::ranges::copy_if(tests_, std::back_inserter(found),
                             [](const Inputs& test) { return std::ssize(test) > 2 * budgets::kInputsOfShortTest; });
        found.resize(std::min<std::size_t>(found.size(), budgetOf(budgets::kRepeatedTransitions)));
        return found;
    }

    /// The few that are left, if there is a budget for hard ones.
    std::vector<int> hardMutants() const {
        std::vector<int> open = unseen(Exposure::State);
        open.resize(std::min<std::size_t>(open.size(), context_.isAlone ? budgetOf(budgets::kUndecidedMutants) : 0));
        return open;
    }

    /// A long test passes values that no short one does.
    void aimAlongLongTests() {
        for (const Inputs& test : longTests()) {
            for (const auto& [mutant, inputs] : OtherGuards(schema_, hardMutants()).aimAlong(test)) {
                if (std::ssize(inputs) <= options_.maxLength) {
                    offer(inputs, mutant);
                }
            }
        }
    }

    void aimAtOtherGuards() {
        for (const auto& [mutant, inputs] : OtherGuards(schema_, hardMutants()).search(options_.maxLength, job_)) {
            offer(inputs, mutant);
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
        std::ranges::move(longTests(), std::back_inserter(tests));
        const Configuration from = start();
        Random& random = walker_.random;
        std::vector<int> open = unseen(options_.wanted);
        for (std::int64_t spent = 0;
             !tests.empty() && !open.empty() && spent < budgetOf(budgets::kShortRandomWalk) && maySeek();) {
            const int transition = schema_.transitionsOf(open[random.below(static_cast<int>(open.size()))]).front();
            Inputs varied = variationOf(tests[random.below(static_cast<int>(tests.size()))], from, walker_,
                                        {options_.maxLength, tour.inputsLikelyToKill(transition), transition});
            spent += std::ssize(varied) + 1 - killMatrix_.evaluations();
            const bool gained = killMatrix_.keep(true, std::move(varied));
            spent = gained && context_.isAlone ? 0 : spent + killMatrix_.evaluations();
            open = gained ? unseen(options_.wanted) : open;
        }
        report();
    }

    void proveByInduction() {
        // A failure takes longer on a larger model.
        const std::ptrdiff_t weight = 1 + std::ssize(schema_.real()->model().transitions) / 128;
        inWaves([&](std::vector<int> wave) {
            if (undecided_ + weight > budgetOf(budgets::kUndecidedMutants)) {
                undecided_ += weight;
                return false;
            }
            // What a state turns out to show gets a second question, on outputs alone.
            std::vector<int> again = wave;
            std::erase_if(again, [&](int mutant) { return killMatrix_.seen(mutant) != Exposure::None; });
            prove(wave, Method::Induction);
            std::erase_if(again,
                          [&](int mutant) { return !isOpen(mutant) || killMatrix_.seen(mutant) == Exposure::None; });
            prove(again, Method::Induction);
            undecided_ += weight * std::ranges::count_if(wave, [&](int mutant) { return isOpen(mutant); });
            return true;
        });
    }

    /// Keeps a test if it catches something, and carries it on if that makes an output show a mutant.
    void offer(const Inputs& test, int mutant) {
        killMatrix_.keep(true, revealer_.extended(test, mutant, options_.maxLength).value_or(test));
    }

    Configuration start() const {
        Executor executor(schema_.real());
        executor.start();
        Configuration settled;
        executor.save(settled);
        return settled;
    }

    /// Inputs that fire each transition with open mutants.
    void findApproaches(const MutantTour& tour) {
        const std::size_t most = std::max<std::int64_t>(budgetOf(budgets::kApproachesToMutants), 1);
        const int all = static_cast<int>(schema_.real()->model().transitions.size());
        std::set<int> wanted;
        for (int t = 0; t < all; ++t) {
            if (!tour.inputsLikelyToKill(t).empty()) {
                std::ranges::copy(withRivals(t), std::inserter(wanted, wanted.end()));
            }
        }
        // A change anywhere may show only in the transitions that are hardest to fire.
        constexpr std::size_t kHardest = 4;
        std::set<std::pair<std::size_t, int>, std::greater<>> byLength;
        for (int t = 0; t < all && !wanted.empty() && context_.isAlone; ++t) {
            byLength.emplace(context_.ways.to(t).value_or(Inputs()).size(), t);
        }
        for (const auto& [length, transition] : byLength | std::views::take(kHardest)) {
            wanted.insert(transition);
        }
        std::vector<int> transitions;
        for (const int transition : wanted) {
            if (std::optional<Inputs> way = context_.isAlone ? std::nullopt : context_.ways.to(transition)) {
                approaches_[transition] = std::move(*way);
            } else if (transitions.size() < most) {
                transitions.push_back(transition);
            }
        }
        std::vector<Reached> found(transitions.size());
        forEach(std::ssize(transitions), [&](std::int64_t i) {
            const ReachTarget reachTarget{ReachTarget::Kind::Transition, transitions[i]};
            // A tour's way there may be long, so a direct one is sought, but only where there is any.
            if (std::optional<Inputs> known = context_.ways.to(transitions[i])) {
                found[i] = reach(context_.rules, context_.prover, {&reachTarget, 1}, reaching_, job_.stopToken());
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
        Random& random = walker_.random;
        std::vector<int> open = unseen(wanted);
        for (std::int64_t spent = 0; !open.empty() && spent < patience && maySeek();) {
            const std::vector<int>& places = schema_.transitionsOf(open[random.below(static_cast<int>(open.size()))]);
            const int transition = places[random.below(static_cast<int>(places.size()))];
            const Inputs& approach = approaches_[transition];
            const int known = static_cast<int>(approach.size());
            const int kept = random.chance(0.5) ? std::max(0, known - random.below(2)) : random.below(known + 1);
            const int length = std::min(known + (4 << random.below(kLongestPower + 1)), options_.maxLength);
            Inputs walk =
                walker_.walk(from, std::span(approach).first(kept),
                             {length, tour.inputsLikelyToKill(transition), random.chance(0.5) ? transition : -1});
            spent += (kCostOfChoosing + schema_.real()->model().variableCells / 8) * (std::ssize(walk) + 1) -
                     killMatrix_.evaluations();
            const bool gained = killMatrix_.keep(true, std::move(walk));
            spent = gained && context_.isAlone ? 0 : spent + killMatrix_.evaluations();
            if (gained) {
                open = unseen(wanted);
                report();
            }
        }
    }

    const BatchContext& context_;
    const MutantSearchOptions& options_;
    Job& job_;
    std::span<const Mutant> batch_;
    const std::function<void(int, int)>& report_;
    ReachOptions reaching_{options_.maxLength, budgets::kMovesToMutant, options_.closed};
    RandomWalker walker_;
    MutantSchema schema_;
    std::optional<EquivalenceProver> prover_; ///< made when first needed
    std::vector<Inputs> tests_;
    KillMatrix killMatrix_;
    Revealer revealer_;
    std::vector<MutantProof> proofs_;
    std::map<int, Exposure> dismissed_; ///< how well each had been seen
    std::map<int, Inputs> approaches_;  ///< by transition
    int proofCount_ = 0;
    std::int64_t proofWork_ = 0;
    std::int64_t undecided_ = 0; ///< mutants that induction did not settle, weighted
};

} // namespace

BatchFindings searchBatch(const BatchContext& context, std::span<const Mutant> batch, std::uint64_t seed,
                          const std::function<void(int, int)>& report) {
    return BatchSearch(context, batch, seed, report).run();
}

} // namespace pathfront::inline generate
