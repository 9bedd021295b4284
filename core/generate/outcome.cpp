#include "core/generate/outcome.h"

#include "core/engine/stimuli.h"
#include "core/generate/complete/guarantee.h"
#include "core/generate/faults/fault_log.h"
#include "core/generate/fingerprint.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "core/model/spelling.h"

#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pathfront::inline generate {

std::string SuiteOutcome::tally() const {
    return fmt::format("{} of {} covered, {} infeasible, {}{} unknown", covered, counted(goals(), "goal"), infeasible,
                       blocked > 0 ? fmt::format("{} blocked, ", blocked) : "", unknown);
}

SuiteOutcome outcomeOf(const TestSuite& suite) {
    const auto count = [&](GoalStatus status) {
        return static_cast<int>(std::ranges::count(suite.goals, status, &Goal::status));
    };
    return {count(GoalStatus::Covered),
            count(GoalStatus::Infeasible),
            count(GoalStatus::Blocked),
            count(GoalStatus::Unknown),
            suite.faults ? static_cast<int>(suite.faults->size()) : 0,
            suite.cutShort &&
                std::ranges::count(suite.invariants, InvariantStatus::Unknown, &InvariantVerdict::status) > 0};
}

std::string percentText(double share) {
    return fmt::format("{:.1f}%", std::floor(1000 * share + 1e-9) / 10);
}

std::string describeShare(std::ptrdiff_t caught, std::ptrdiff_t catchable) {
    return catchable > 0 ? fmt::format("outputs catch {} of the mutants ({} of {})",
                                       percentText(static_cast<double>(caught) / static_cast<double>(catchable)),
                                       caught, catchable)
                         : "no output can catch any mutant";
}

std::string describe(const MutantTally& mutants) {
    return describeShare(mutants.caught, mutants.caught + mutants.count(MissedMutant::Why::Open));
}

FaultRecord recordOf(const Machine& machine, const FaultReport& report) {
    const Model& model = machine.model();
    const Fault& fault = report.fault;
    const Invariant* invariant = invariantOf(fault, model);
    FaultRecord record{describe(fault, model),
                       fault.transition < 0 ? "" : model.transitions[fault.transition].declaredName(),
                       invariant != nullptr ? invariant->name : ""};
    for (const Stimulus& stimulus : report.stimuli) {
        record.inputs.push_back(printStimuli(machine, {&stimulus, 1}));
    }
    return record;
}

std::vector<FaultRecord> recordsOf(const Machine& machine, std::span<const FaultReport> reports) {
    std::vector<FaultRecord> records;
    for (const FaultReport& report : reports) {
        records.push_back(recordOf(machine, report));
    }
    return records;
}

bool addFaults(std::vector<FaultRecord>& known, std::vector<FaultRecord> more) {
    const std::size_t before = known.size();
    for (FaultRecord& fault : more) {
        if (std::ranges::count(known, fault.message, &FaultRecord::message) == 0) {
            known.push_back(std::move(fault));
        }
    }
    return known.size() > before;
}

std::string describe(const FaultRecord& fault) {
    return fault.inputs.empty()
               ? fault.message + ", before any input"
               : fmt::format("{}, on the last of these inputs: {}", fault.message, fmt::join(fault.inputs, " "));
}

std::string reasonBehind(const Fault& fault, const Model& model) {
    return "it lies behind " + describe(fault, model);
}

std::vector<FaultRecord> remainingFaults(const MachineRef& machine, const TestSuite& suite) {
    std::vector<FaultRecord> standing;
    for (const FaultRecord& stored : suite.faults.value_or(std::vector<FaultRecord>())) {
        try {
            const Inputs inputs = parseStimuli(*machine, fmt::to_string(fmt::join(stored.inputs, " ")));
            if (const FaultReport report = faultOf(machine, inputs); report.fault) {
                standing.emplace_back(recordOf(*machine, report)).foreign = stored.foreign;
            }
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the model no longer takes those inputs
        }
    }
    return standing;
}

TestSuite withoutLapsedVerdicts(TestSuite suite, const MachineRef& machine) {
    const std::string present = fingerprintOf(machine->model());
    dropLapsedGuarantee(suite, &machine->model());
    suite.goals = withoutLapsedProofs(std::move(suite.goals), machine->model());
    if (suite.mutants && suite.mutants->fingerprint != present) {
        suite.mutants.reset();
    }
    if (suite.faults) {
        suite.faults = remainingFaults(machine, suite);
    }
    for (InvariantVerdict& verdict : suite.invariants) {
        if (suite.faults && std::ranges::count(*suite.faults, verdict.name, &FaultRecord::invariant) > 0) {
            verdict.status = InvariantStatus::Broken;
        } else if (suite.fingerprint != present) {
            verdict.status = InvariantStatus::Unknown;
        }
    }
    return suite;
}

} // namespace pathfront::inline generate
