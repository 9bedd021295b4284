#include "tests/app/verdicts/trial.h"

#include "core/engine/stimuli.h"
#include "core/formats/tests/export.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/generate/outcome.h"
#include "core/generate/paths/path.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/criteria.h"
#include "core/generate/suites/deep_check.h"
#include "core/generate/suites/negative.h"
#include "core/generate/suites/replay.h"
#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "core/model/chart/hierarchy.h"
#include "core/model/name_table.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace pathfront::testing {
namespace {

std::vector<std::string> firedIn(const Trace& trace) {
    std::vector<std::string> fired = trace.start.fired;
    for (const Step& step : trace.steps) {
        fired.insert(fired.end(), step.fired.begin(), step.fired.end());
    }
    return fired;
}

/// A statechart whose events raise one another without end has no flat form.
bool cannotBeFlattened(const InProcessCli::Result& result) {
    return result.err.find("events that wait at once") != std::string::npos;
}

std::string quotedPath(const std::vector<std::string>& names) {
    return fmt::format("\"{}\"", fmt::join(names, "\",\""));
}

} // namespace

Trial::Trial(std::uint64_t seed, bool isChart, const InProcessCli& cli, Tally& tally)
    : seed_(seed), cli_(cli), tally_(tally), random_(Random::derive(seed, 1)) {
    text_ = makeModel(seed, {.states = 3,
                             .transitions = (isChart ? 7 : 4) + random_.below(4),
                             .rich = random_.chance(0.3),
                             .finite = true,
                             .realSystems = random_.chance(0.6),
                             .claims = true,
                             .chart = isChart,
                             .testRules = seed % 2 == 1});
    // An input with many values keeps the searches from being exhaustive, which leaves the proofs to the prover.
    const bool wide = random_.chance(0.4);
    const std::string spare = "spare: S0 on wide\ninput wide(n: int";
    machine_ = machineOf(text_ + (wide ? spare + " in 1..1)\n" : ""));
    referee_.emplace(text_ + (wide ? spare + ")\n" : ""), text_ + (wide ? spare + " in 1..1)\n" : ""));
    text_ += wide ? spare + ")\n" : "";
    given_ = machineOf(text_);
    writeFile(QString::fromStdString(cli_.path("model.efsm")), text_);
    all_ = explore(GoalSet(machine_, instrumentTransitions(machine_->model())));
}

void Trial::run() {
    ++tally_[all_.complete ? "model" : "model too large to explore"];
    if (!all_.complete) {
        return;
    }
    checkWaits();
    const int withNegatives = random_.below(std::ssize(criterionNames()) - 1);
    for (const auto& [criterion, name] : criterionNames()) {
        if (descriptionOf(criterion).instrument != nullptr) {
            checkSuite(criterion, static_cast<int>(criterion) == withNegatives);
        }
    }
    checkMutants();
    checkDeepCheck();
    checkDeadEnds();
    checkFronts(Algorithm::Guided);
    checkFronts(kAlgorithmNames[1 + random_.below(std::ssize(kAlgorithmNames) - 1)].first);
    checkFrontsOfGoals(Algorithm::Guided);
    checkFrontsOfGoals(kAlgorithmNames[1 + seed_ / 2 % (kAlgorithmNames.size() - 1)].first);
    checkData();
    checkPaths();
    checkTestsFile();
    checkConversions();
    checkRepair();
}

InProcessCli::Result Trial::call(const std::string& command, std::vector<std::string> arguments) {
    command_ = fmt::format("{} {}", command, fmt::join(arguments, " "));
    arguments.insert(arguments.begin(), cli_.path("model.efsm"));
    return cli_.run(command, arguments);
}

void Trial::expect(bool holds, const std::string& what) const {
    if (!holds) {
        throw std::runtime_error(fmt::format("{}: {}\n{}", command_, what, text_));
    }
}

void Trial::checkFaults(const TestSuite& suite) const {
    expect(suite.faults && remainingFaults(given_, suite) == *suite.faults, "a listed fault does not happen");
    const Model& model = machine_->model();
    for (std::size_t i = 0; i < suite.invariants.size(); ++i) {
        const auto breaks = [&](const Fault& fault) { return invariantOf(fault, model) == &model.invariants[i]; };
        const bool listed = std::ranges::count(*suite.faults, model.invariants[i].name, &FaultRecord::invariant) > 0;
        expect((suite.invariants[i].status == InvariantStatus::Broken) == listed, "a broken invariant has no inputs");
        expect(suite.invariants[i].status != InvariantStatus::Proved || std::ranges::none_of(all_.faults, breaks),
               "a proved invariant can be broken");
    }
}

void Trial::checkTests(const TestSuite& suite) const {
    for (const TestCase& test : suite.tests) {
        expect(traceOf(given_, stimuliOf(*given_, test.trace)) == test.trace, test.name + " does not replay");
        expect(referee_->allows(test.trace), test.name + " sends an input that is not allowed");
    }
}

void Trial::checkGoal(const Goal& goal, bool met, bool metPastInvariants, const TestSuite& suite) {
    const std::string verdict =
        fmt::format("{} is {}: {}", goal.name, nameIn(kGoalStatusNames, goal.status), goal.reason);
    ++tally_[nameIn(kGoalStatusNames, goal.status)];
    expect(goal.status == GoalStatus::Unknown || (goal.status == GoalStatus::Covered) == met, verdict);
    expect(goal.status != GoalStatus::Infeasible || !metPastInvariants,
           verdict + "; but only a fault stands in its way");
    const auto isNamed = [&](const FaultRecord& fault) {
        // An invariant is listed once, whichever transitions break it.
        return goal.reason.find(fault.invariant.empty() ? fault.message : " " + fault.invariant + " ") !=
                   std::string::npos ||
               goal.reason.find(fault.message.substr(0, fault.message.rfind(" in "))) != std::string::npos;
    };
    expect(goal.status != GoalStatus::Blocked || std::ranges::any_of(*suite.faults, isNamed),
           verdict + "; but that fault is not listed");
}

void Trial::checkGoals(std::span<const Goal> goals, const InstrumentedModel& instrumented, const TestSuite& suite) {
    const GoalSet set(machine_, instrumented);
    const Exploration real = explore(set);
    const bool faultless = real.faults.empty() || instrumented.model.invariants.empty();
    const Exploration past = faultless ? real : explore(withInvariants(machine_, instrumented, {}));
    std::vector<Inputs> tests;
    tests.reserve(suite.tests.size());
    for (const TestCase& test : suite.tests) {
        tests.push_back(stimuliOf(*given_, test.trace));
    }
    const std::vector<std::optional<Hit>> hits = coverageOf(set, tests);
    for (std::size_t i = 0; i < goals.size() && real.complete; ++i) {
        const CoverGoal& goal = instrumented.goals.at(i);
        const bool begins = std::ranges::any_of(goal.reachTargets, [&](ReachTarget reachTarget) {
            return reachTarget.kind == ReachTarget::Kind::Transition && past.begun.contains(reachTarget.index);
        });
        expect(goals[i].name == goal.name, "the goals are others");
        expect((goals[i].status == GoalStatus::Covered) == hits[i].has_value(),
               goal.name + ": the tests say otherwise");
        checkGoal(goals[i], real.met[i], past.met[i] || begins, suite);
    }
}

void Trial::checkWaits() {
    constexpr Cell kWait = 6;
    constexpr std::size_t kMostTried = 100;
    command_ = "simulate";
    Executor whole(machine_);
    Executor parts(machine_);
    for (std::size_t at = 0; machine_->model().wait && at < std::min(all_.configurations.size(), kMostTried); ++at) {
        whole.load(all_.configurations[at]);
        parts.load(all_.configurations[at]);
        whole.send(*machine_->model().wait, {{kWait}});
        for (Cell ms = 0; ms < kWait && parts.send(*machine_->model().wait, {{1}});) {
            ++ms;
        }
        std::array<Locations, 2> places;
        whole.savePlace(places[0]);
        parts.savePlace(places[1]);
        expect(whole.fault().kind == parts.fault().kind && (whole.fault() || places[0] == places[1]),
               "one long wait differs from short ones");
    }
}

void Trial::checkSuite(Criterion criterion, bool negative) {
    std::vector<std::string> arguments{"--threads", "1", "--json", "--cover", nameIn(criterionNames(), criterion)};
    arguments.insert(arguments.end(), negative ? 1 : 0, "--negative");
    const InProcessCli::Result result = call("suite", arguments);
    expect(result.status < 2, result.err);
    const TestSuite suite = parseTests(result.out);
    checkFaults(suite);
    checkTests(suite);
    const InstrumentedModel own = instrument(*machine_, criterion);
    const InstrumentedModel ignored = negative ? instrumentIgnoredInputs(*machine_) : InstrumentedModel();
    expect(suite.goals.size() == own.goals.size() + ignored.goals.size(), "goals are missing");
    checkGoals(std::span(suite.goals).first(own.goals.size()), own, suite);
    if (negative) {
        checkGoals(std::span(suite.goals).subspan(own.goals.size()), ignored, suite);
    }
    const bool settled = std::ranges::all_of(suite.goals, [](const Goal& goal) {
        return goal.status == GoalStatus::Covered || goal.status == GoalStatus::Infeasible;
    });
    expect((result.status == 0) == (settled && !suite.goals.empty() && suite.faults->empty()),
           "the exit status is wrong");
    if (criterion == Criterion::Goals) {
        checkOwnGoals(suite);
    }
    if (criterion == Criterion::Transitions) {
        writeFile(QString::fromStdString(cli_.path("tests.json")), printTests(suite));
    }
}

// The two ways to ask for mutants share their search, so each seed tries one.
void Trial::checkMutants() {
    const bool isDefault = seed_ % 4 != 1;
    const InProcessCli::Result result =
        call("suite", {"--cover", isDefault ? "default" : "mutants", "--threads", "1", "--json"});
    expect(result.status < 2, result.err);
    const TestSuite suite = parseTests(result.out);
    checkFaults(suite);
    checkTests(suite);
    const std::vector<Mutant> mutants = mutantsOf(machine_->model());
    std::vector<Exposure> best(mutants.size(), Exposure::Outputs);
    for (const MissedMutant& missed : suite.mutants.value().missed) {
        ++tally_["mutant " + nameIn(kWhyMissedNames, missed.why)];
        if (missed.why != MissedMutant::Why::Open) {
            best.at(std::ranges::find(mutants, missed.name, &Mutant::name) - mutants.begin()) =
                missed.why == MissedMutant::Why::Unseen ? Exposure::State : Exposure::None;
        }
    }
    const std::string exposed = exposedMutant(machine_, best);
    expect(exposed.empty(), exposed + " shows, against its proof");
    if (isDefault) {
        const InstrumentedModel transitions = instrument(*machine_, Criterion::Transitions);
        expect(suite.goals.size() == transitions.goals.size() + machine_->model().goals.size(), "goals are missing");
        checkGoals(std::span(suite.goals).first(transitions.goals.size()), transitions, suite);
        checkGoals(std::span(suite.goals).subspan(transitions.goals.size()), instrument(*machine_, Criterion::Goals),
                   suite);
        writeFile(QString::fromStdString(cli_.path("tests.json")), printTests(suite));
    }
    writeFile(QString::fromStdString(cli_.path("mutants.json")), result.out);
    const auto score = nlohmann::json::parse(call("mutate", {cli_.path("mutants.json"), "--json"}).out);
    expect(score["caughtByOutputs"] == suite.mutants->caught &&
               (isDefault || score["caught"] == outcomeOf(suite).covered),
           "the tests catch other mutants");
}

void Trial::checkDeepCheck() {
    const InProcessCli::Result result = call("check", {"--deep", "--threads", "1", "--json"});
    nlohmann::ordered_json json = nlohmann::ordered_json::parse(result.out);
    json.update({{"format", kTestsFormat}, {"version", kTestsVersion}, {"tests", nlohmann::ordered_json::array()}});
    const TestSuite found = parseTests(json.dump());
    checkFaults(found);
    expect(result.status == (found.faults->empty() ? 0 : 1), "the exit status is wrong");
    tally_[found.faults->empty() ? "fault missed by the deep check" : "faulty model"] += all_.faults.empty() ? 0 : 1;
    for (int t = 0; t < std::ssize(all_.met); ++t) {
        const std::string claim = fmt::format("the transition '{}' ", machine_->model().transitions[t].name);
        expect(!all_.met[t] || result.out.find(claim + "is blocked") == std::string::npos, claim + "is not blocked");
        expect(!all_.begun.contains(t) || result.out.find(claim + "can never fire") == std::string::npos,
               claim + "can fire");
    }
}

void Trial::checkDeadEnds() {
    const Model& model = machine_->model();
    if (std::ranges::none_of(model.states,
                             [](const State& state) { return state.final && state.parent == kNoState; })) {
        return;
    }
    const std::vector<bool> ends = all_.canEnd(model);
    int found = 0;
    for (const DeepProblem& problem : checkDeeply(given_, SyntaxTree(text_), 1).problems) {
        if (problem.kind == DeepProblem::Kind::DeadEnd) {
            Executor executor(machine_);
            bool sound = executor.start();
            for (const Stimulus& stimulus : *problem.inputs) {
                sound = sound && executor.send(stimulus.input, stimulus.arguments);
            }
            Configuration there;
            executor.save(there);
            const std::size_t at = std::ranges::find(all_.configurations, there) - all_.configurations.begin();
            expect(sound && at < ends.size() && !ends[at], problem.diagnostic.message);
            ++found;
        }
    }
    tally_[found > 0 ? "dead end" : "dead end missed"] += std::ranges::count(ends, false) > 0 ? 1 : 0;
}

void Trial::checkFronts(Algorithm algorithm) {
    const InProcessCli::Result result =
        call("front", {"--algorithm", nameIn(kAlgorithmNames, algorithm), "--evaluations", "1000", "--runs", "1",
                       "--restarts", "2", "--max-length", "30", "--threads", "1", "--json"});
    expect(result.status < 2, result.err);
    const TestSuite suite = parseTests(result.out);
    checkFaults(suite);
    checkTests(suite);
    expect(suite.goals.size() == all_.met.size(), "targets are missing");
    for (int t = 0; t < std::ssize(all_.met); ++t) {
        if (suite.goals[t].status != GoalStatus::Unknown || algorithm == Algorithm::Guided) {
            checkGoal(suite.goals[t], all_.met[t], all_.begun.contains(t), suite);
        }
    }
    for (const TestCase& test : suite.tests) {
        expect(std::ranges::count(firedIn(test.trace), test.target) > 0, test.name + " misses its target");
    }
    expect((result.status == 0) == outcomeOf(suite).settlesEveryGoal(), "the exit status is wrong");
}

void Trial::checkOwnGoals(const TestSuite& suite) {
    for (const OwnGoal& own : machine_->model().goals) {
        const Goal& goal = suite.goals.at(indexOf(suite.goals, own.name).value());
        const std::optional<bool> isMet = referee_->canMeet(machine_->model(), own, all_);
        if (isMet && goal.status != GoalStatus::Unknown) {
            ++tally_["own goal " + nameIn(kGoalStatusNames, goal.status)];
            expect((goal.status == GoalStatus::Covered) == *isMet,
                   own.name + " is not " + nameIn(kGoalStatusNames, goal.status));
        }
    }
}

void Trial::checkFrontsOfGoals(Algorithm algorithm) {
    if (machine_->model().goals.empty()) {
        return;
    }
    const InProcessCli::Result result =
        call("front", {"--target", "place", "--target", "moment", "--target", "order", "--algorithm",
                       nameIn(kAlgorithmNames, algorithm), "--evaluations", "1000", "--runs", "1", "--restarts", "2",
                       "--max-length", "30", "--threads", "1", "--json"});
    expect(result.status < 2, result.err);
    const TestSuite suite = parseTests(result.out);
    checkFaults(suite);
    checkTests(suite);
    checkOwnGoals(suite);
    const GoalSet goals(machine_, Criterion::Goals);
    for (const TestCase& test : suite.tests) {
        const std::vector<std::optional<Hit>> hits = coverageOf(goals, std::array{stimuliOf(*given_, test.trace)});
        expect(hits[indexOf(goals.goals(), test.target).value()].has_value(), test.name + " misses its target");
    }
}

void Trial::checkData() {
    const Model& model = machine_->model().written();
    for (int length = 1; length <= 4; ++length) {
        TransitionPath path;
        std::vector<std::string> names;
        for (std::vector<int> active = statesEnteredAtStart(model); std::ssize(path) < length;) {
            std::vector<int> choices;
            for (int t = 0; t < std::ssize(model.transitions); ++t) {
                choices.insert(choices.end(), std::ranges::count(active, model.transitions[t].source), t);
            }
            if (choices.empty()) {
                break;
            }
            const Transition& next =
                model.transitions[path.emplace_back(choices[random_.below(static_cast<int>(choices.size()))])];
            names.push_back(next.name);
            active = statesActiveAfter(model, next, active);
        }
        if (path.empty()) {
            return;
        }
        const bool genetic = length == 2;
        const InProcessCli::Result result = call("data", {"--path", quotedPath(names), "--algorithm",
                                                          genetic ? "ga" : "guided", "--generations", "20", "--json"});
        expect(result.status < 2, result.err);
        const TestSuite suite = parseTests(result.out);
        checkFaults(suite);
        checkTests(suite);
        if (suite.goals.at(0).status != GoalStatus::Unknown || !genetic) {
            checkGoal(suite.goals.at(0), all_.firesExactly(path), false, suite);
        }
        expect(suite.tests.empty() || firedIn(suite.tests[0].trace) == names, "it fires another path");
    }
}

void Trial::checkPaths() {
    const InProcessCli::Result result =
        call("paths", {"--length", std::to_string(2 + random_.below(3)), "--limit", "5", "--json"});
    expect(result.status < 2, result.err);
    for (const auto& listed : nlohmann::json::parse(result.out).value("paths", nlohmann::json())) {
        const std::string path = quotedPath(listed["path"]);
        expect(all_.firesExactly(parsePath(machine_->model(), path)), path + " is not feasible");
        ++tally_["path"];
    }
    expect(call("deps", {"--json"}).status == 0, "it failed");
}

void Trial::checkTestsFile() {
    const std::string path = cli_.path("tests.json");
    const std::string bytes = readFile(QString::fromStdString(path));
    const TestSuite suite = parseTests(bytes);
    if (suite.tests.empty()) {
        return;
    }
    const Trace& first = suite.tests.front().trace;
    const InProcessCli::Result simulated =
        call("simulate", {"--inputs", printStimuli(*given_, stimuliOf(*given_, first)), "--json"});
    expect(simulated.status == 0 && parseTests(simulated.out).tests.at(0).trace == first,
           "it differs: " + simulated.err);

    expect(call("repair", {path}).status == 0 && readFile(QString::fromStdString(path)) == bytes, "it changed a test");

    for (const ExportFormat& format : exportFormats()) {
        // The report starts programs to draw its diagram, which takes as long as all else together.
        if (format.name != std::string("html") || seed_ % 16 == 0) {
            const InProcessCli::Result exported = call("export", {path, "--format", format.name});
            const bool mayRefuse =
                std::ranges::all_of(suite.tests,
                                    [](const TestCase& test) {
                                        return std::ranges::any_of(test.trace.steps, [](const Step& step) {
                                            return step.fired.empty() && step.input != "wait";
                                        });
                                    }) &&
                exported.err.find("walk") != std::string::npos;
            expect((exported.status == 0 && !exported.out.empty()) || mayRefuse || cannotBeFlattened(exported),
                   exported.err);
        }
    }

    const InProcessCli::Result ran = call(
        "run", {path, "--adapter", fmt::format("'{}' serve '{}'", PATHFRONT_CLI, cli_.path("model.efsm")), "--json"});
    expect(nlohmann::json::parse(ran.out)["passed"] == suite.tests.size(), "the model fails its own tests: " + ran.err);
    tally_["test run"] += static_cast<int>(suite.tests.size());
}

// The model loses a transition, so this comes last.
void Trial::checkRepair() {
    const std::size_t line = text_.find(fmt::format("\nt{}:", random_.below(4)));
    text_.erase(line, text_.find('\n', line + 1) - line);
    writeFile(QString::fromStdString(cli_.path("model.efsm")), text_);
    const QString path = QString::fromStdString(cli_.path("tests.json"));
    const auto expectedOutputs = [&] {
        std::vector<std::string> names;
        for (const TestCase& test : loadTests(path).tests) {
            names.push_back(test.name);
            for (const Step& step : test.trace.steps) {
                std::ranges::transform(step.outputs, std::back_inserter(names), &Output::name);
            }
        }
        return names;
    };
    const std::vector<std::string> before = expectedOutputs();
    expect(call("repair", {path.toStdString()}).status < 2 && expectedOutputs() == before,
           "it changed what a test expects");
    const InProcessCli::Result accepted = call("repair", {path.toStdString(), "--accept"});
    const MachineRef changed = machineOf(text_);
    const bool allHold = std::ranges::all_of(loadTests(path).tests, [&](const TestCase& test) {
        return replay(changed, test).status == Replay::Status::Unchanged;
    });
    expect(accepted.status == (allHold ? 0 : 1), "the exit status is wrong: " + accepted.err);
    tally_["repair"] += accepted.out.empty() ? 0 : 1;
}

void Trial::checkConversions() {
    for (const char* name : {"copy.scxml", "copy.json", "copy.puml", "copy.mmd", "copy.csv", "copy.sm", "copy.h"}) {
        const InProcessCli::Result result = call("convert", {cli_.path(name)});
        expect(result.status == 0 || cannotBeFlattened(result), result.err);
    }
}

} // namespace pathfront::testing
