#include "core/engine/stimuli.h"
#include "core/generate/suites/suite_search.h"
#include "core/system/judge.h"
#include "core/system/model_server.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <random>
#include <set>

namespace pathfront::testing {

class RandomChoicesTest : public QObject {
    Q_OBJECT

    /// Choices in transitions with an input, without one and with a time, and in the entry of a state.
    static std::string modelOf(std::mt19937& random) {
        const auto pick = [&](std::vector<std::string> texts) { return texts[random() % texts.size()]; };
        const auto plain = [&] { return pick({"n = (n + 1) % 4", "n = 0", "n = 3", "emit a(n)", "emit b", "m = n"}); };
        const auto action = [&] {
            const std::string first = plain();
            const std::string second = plain();
            return pick({first, fmt::format("either {{ {} }} or {{ {} }} or {{ }}", first, second),
                         fmt::format("unordered {{ emit b; {} }}; either {{ {} }} or {{ }}", first, second)});
        };
        std::string text =
            "efsm 1\nvar n: int\nvar m: int\ninput x\ninput y(k: int in 0..1)\noutput a(v: int)\noutput b\n"
            "state A initial\nstate B\n";
        text += random() % 3 == 0 ? "state C {\nentry / " + action() + "\n}\n" : "state C\n";
        for (int t = 0; t < 7; ++t) {
            const std::string source = pick({"A", "B", "C"});
            const std::string target = pick({"A", "B", "C"});
            const std::string trigger =
                source == "C" && target == "B" ? "" : pick({"on x", "on y", "on x", "after 2ms", "within 3ms"});
            const std::string guard = pick({"", "[n == 2]", "[n == m]", "[m == 3 && n == 1]"});
            text += fmt::format("t{}: {} -> {} {} {} / {}\n", t, source,
                                trigger.starts_with("within") && source == target ? "B" : target, trigger, guard,
                                trigger.starts_with("within") ? "n = 2" : action());
        }
        return text;
    }

private Q_SLOTS:

    // The server draws its choices as searches plan them, and the judge finds them by branching.
    void aServedModelIsAlwaysRightAndFiresNothingThatIsCalledInfeasible() {
        std::mt19937 random(1);
        int infeasible = 0;
        for (int round = 0; round < 12; ++round) {
            const std::string text = modelOf(random);
            const MachineRef machine = machineOf(text);
            const Model& model = machine->model();
            const std::vector<Stimulus> stimuli =
                parseStimuli(*machine, model.wait ? "x y(0) y(1) wait(1) wait(2)" : "x y(0)");
            ModelServer server(machine, round);
            Judge judge(machine);
            std::set<std::string> fired;
            for (int step = 0; step < 200; ++step) {
                if (step % 20 == 0) {
                    const AdapterReply reply = parseReply(server.answer(R"({"reset": true})"), model);
                    QCOMPARE(judge.start(&reply).kind, Judgement::Kind::Allowed);
                }
                const Stimulus& stimulus = stimuli[random() % stimuli.size()];
                const Judgement judgement =
                    judge.judge(stimulus, parseReply(server.answer(judge.requestFor(stimulus)), model));
                QVERIFY2(
                    judgement.kind == Judgement::Kind::Allowed,
                    (text + judgement.reason + judgement.failure.expected + " / " + judgement.failure.actual).c_str());
                fired.insert(judge.lastStep().fired.begin(), judge.lastStep().fired.end());
            }
            for (const Goal& goal : SuiteSearch(machine, {.threads = 1}).wait().verdicts) {
                infeasible += goal.status == GoalStatus::Infeasible ? 1 : 0;
                QVERIFY2(!fired.contains(goal.name) || goal.status == GoalStatus::Covered, (text + goal.name).c_str());
            }
        }
        QVERIFY(infeasible > 0);
    }
};

PATHFRONT_SUITE(RandomChoicesTest)

} // namespace pathfront::testing

#include "random_choices_test.moc"
