#include "core/generate/suites/margin_pass.h"

#include "core/engine/stimuli.h"
#include "core/engine/trace.h"
#include "core/generate/fingerprint.h"
#include "core/generate/mutants/score.h"
#include "core/generate/suites/margin.h"
#include "core/model/duration.h"

#include <set>

namespace pathfront::inline generate {
namespace {

// A proof on the copy holds only with the margin. Without its criterion, no later search takes it up.
void qualifyVerdicts(std::vector<Goal>& verdicts, const Model& model, std::int64_t margin) {
    const std::string fingerprint = fingerprintOf(model);
    for (Goal& verdict : verdicts) {
        if (verdict.status != GoalStatus::Covered && verdict.fingerprint != fingerprint) {
            verdict.reason = "with a margin of " + printDuration(margin) + ", " + verdict.reason;
        }
        if (!verdict.fingerprint.empty() && verdict.fingerprint != fingerprint) {
            verdict.fingerprint = fingerprint;
            verdict.criterion.clear();
        }
    }
}

std::size_t mutantsIn(const MutantTally& tally) {
    return tally.caught + tally.missed.size();
}

/// `nearer` has the verdicts on the same tests together with some that come nearer.
void concludeMutantsWithMargin(SuiteResult& result, const SuiteResult& nearer, const MutationScore& score,
                               const SuiteOptions& options) {
    const bool hasVerdicts = std::ranges::count(options.criteria(), Criterion::Mutants) > 0;
    // Where no pass has sought a mutant, a nearer test catches it only by chance.
    const std::string reason =
        std::ranges::any_of(options.criteria(), countsMutants) ? nearerInputReason(options.margin) : "";
    const std::size_t others = result.verdicts.size() - (hasVerdicts ? mutantsIn(result.mutants.value()) : 0);
    result.verdicts.resize(others);
    result.elements.resize(others);
    std::map<std::string_view, const MissedMutant*> missed;
    for (const MissedMutant& mutant : nearer.mutants.value().missed) {
        missed[mutant.name] = &mutant;
    }
    MutantTally tally{score.caught(Exposure::Outputs), {}, nearer.mutants.value().fingerprint};
    for (std::size_t i = 0; i < score.mutants.size(); ++i) {
        const std::string name = score.mutants[i].name();
        if (score.best[i] != Exposure::Outputs) {
            tally.missed.push_back(missed.contains(name) ? *missed.at(name)
                                                         : MissedMutant{name, MissedMutant::Why::Open, reason});
        }
        if (hasVerdicts) {
            const Goal& verdict = nearer.verdicts[nearer.verdicts.size() - score.mutants.size() + i];
            result.verdicts.push_back(verdict.status == GoalStatus::Covered && score.best[i] == Exposure::None
                                          ? Goal{name, GoalStatus::Unknown, reason}
                                          : verdict);
            result.elements.push_back(score.mutants[i].element);
        }
    }
    result.mutants = std::move(tally);
}

} // namespace

SuiteResult makeMarginPass(const MachineRef& machine, const SuiteOptions& options, FaultLog& faults, Job& job,
                           const std::function<void(const SuiteProgress&)>& report) {
    const MachineRef copy = withMargin(machine, options.margin);
    SuiteOptions asked = options;
    for (Inputs& test : asked.existing) {
        test = whileKeepingMargin(machine, copy, test);
    }
    FaultLog faultsOfCopy;
    SuiteResult result = makeSuitePass(copy, asked, faultsOfCopy, job, report);
    qualifyVerdicts(result.verdicts, machine->model(), options.margin);
    qualifyVerdicts(result.otherVerdicts, machine->model(), options.margin);
    for (const FaultReport& found : result.faults) {
        faults.note(faultOf(machine, translate(*copy, *machine, found.stimuli)));
    }

    std::set<std::string> names;
    asked.existing = options.existing;
    for (const TestCase& test : result.tests) {
        asked.existing.push_back(stimuliOf(*machine, test.trace));
        names.insert(test.name);
    }
    SuiteResult nearer = makeSuitePass(machine, asked, faults, job, [](const SuiteProgress& /*progress*/) {});
    result.faults = std::move(nearer.faults);
    result.invariants = std::move(nearer.invariants);
    result.evaluations += nearer.evaluations;
    if (!result.mutants || !nearer.mutants) {
        result.mutants.reset();
        return result;
    }
    // Some of its tests may keep the margin after all.
    for (TestCase& test :
         std::ranges::any_of(options.criteria(), countsMutants) ? std::span(nearer.tests) : std::span<TestCase>()) {
        if (const Inputs inputs = stimuliOf(*copy, test.trace); withWaitsFitted(copy, inputs) == inputs) {
            test.name = claimName(test.name, names);
            asked.existing.push_back(stimuliOf(*machine, test.trace));
            result.tests.push_back(std::move(test));
        }
    }
    concludeMutantsWithMargin(result, nearer, scoreMutants(machine, asked.existing, std::stop_token()), options);
    return result;
}

} // namespace pathfront::inline generate
