#include "core/engine/executor.h"

#include "core/engine/stimuli.h"
#include "core/model/input_error.h"
#include "core/model/print/printer.h"
#include "tests/core/engine/story.h"
#include "tests/core/engine/tree_walker.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
class ExecutorTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void followsThePapersExample() {
        QCOMPARE(story(bundledMachine("vending"),
                       "smallCup create insertSCups(93) setPrice(14) smallCup coin smallCup setPrice(14) tea"),
                 R"(t1 t6 t3 t2 t9 t13 serve("small", false))");
    }

    void evaluates_data() {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* type, const char* text, const char* expected) {
            QTest::newRow(text) << type << text << expected;
        };
        row("int", "1 + 2 * 3 - 4 - 1", "t o(2)");
        row("int", "-7 / 2 * 10 + -7 % 2", "t o(-31)");
        row("int", "-9223372036854775808 % -1", "t o(0)");
        row("real", "true ? 1 : 2.5", "t o(1.0)");
        row("int", "int(-2.9) + len(\"héé\") + len([1, 2])", "t o(3)");
        row("bool", "true || 1 / 0 == 0 && false", "t o(true)");
        row("bool", "0.0 * -1 == 0.0", "t o(true)");
        row("real[2]", "[1, 2.5]", "t o([1.0, 2.5])");
        row("int", "9223372036854775807 + 1", "integer overflow in t");
        row("int", "-9223372036854775808 / -1", "integer overflow in t");
        row("int", "int(1e19)", "integer overflow in t");
        row("real", "1e308 * 10", "a real that is too large in t");
        row("real", "1.0 % 0", "division by zero in t");
        row("int", "[1, 2][2]", "an index outside its array in t");
    }

    void evaluates() {
        QFETCH(QString, type);
        QFETCH(QString, expression);
        const QString text =
            QString("input i\noutput o(v: %1)\nstate A initial\nt: A -> A on i / emit o(%2)").arg(type, expression);
        QTEST(story(machineOf(text.toStdString()), "i"), "expected");
    }

    void storesAParameterOnlyWhenATransitionFires() {
        const auto machine = machineOf("var n: int\ninput set(n: int)\ninput show\noutput o(n: int)\nstate A initial\n"
                                       "first: A -> A on set [n > 5]\nsecond: A -> A on set [n > 3] / n++\n"
                                       "shown: A -> A on show / emit o(n)");
        QCOMPARE(story(machine, "set(9) set(1) show set(4) show"), "first shown o(9) second shown o(5)");
    }

    void allowsAThousandInputlessTransitionsInARow() {
        const auto counting = [](int limit) {
            return traceOf(
                machineOf("var n: int\nstate A initial\nt: A -> A [n < " + std::to_string(limit) + "] / n++"), {});
        };
        QCOMPARE(counting(1000).start.fired.size(), 1000U);
        QCOMPARE(counting(1001).fault.kind, FaultKind::EndlessChain);
    }

    void limitsAStringsLength() {
        const auto machine = machineOf("var s: string = \"é\"\ninput i\nstate A initial\nt: A -> A on i / s += s");
        const Trace trace = traceOf(machine, std::vector<Stimulus>(20));
        QCOMPARE(trace.steps.size(), 12U);
        QCOMPARE(trace.fault.kind, FaultKind::LongString);
    }

    void measuresBranchDistance_data() {
        QTest::addColumn<double>("distance");
        QTest::newRow("n == 3") << 0.0;
        QTest::newRow("n > 10") << 107.0;
        QTest::newRow("n != 3") << 100.0;
        QTest::newRow("n > 10 && n < 1.5") << 208.5;
        QTest::newRow("n > 10 || n < 1") << 102.0;
        QTest::newRow("!(n < 10 && n > 1)") << 102.0;
        QTest::newRow("false") << 100.0;
        QTest::newRow(R"("kitten" == "sitting")") << 103.0;
        QTest::newRow("n / 0 == 50") << 100.0;
    }

    void measuresBranchDistance() {
        Executor executor(machineOf(std::string("var n: int = 3\ninput i\nstate A initial\nt: A -> A on i [") +
                                    QTest::currentDataTag() + "]"));
        QTEST(executor.distance(0), "distance");
    }

    void agreesWithWalkingTheTree() {
        checkProperty(400, [](std::uint64_t seed) {
            const auto machine = machineOf(
                makeModel(seed, {.states = 2, .transitions = 16, .realSystems = seed % 2 == 0, .data = seed % 3 == 0}));
            Random random(seed);
            const std::vector<Stimulus> stimuli = makeStimuli(*machine, 40, random);
            Trace executed = traceOf(machine, stimuli);
            executed.fault = {executed.fault.kind};
            RC_ASSERT(executed == walkTree(*machine, stimuli));
            RC_ASSERT(parseStimuli(*machine, printStimuli(*machine, stimuli)) == stimuli);
        });
    }

    void aConfigurationCarriesAllThatMatters() {
        checkProperty(200, [](std::uint64_t seed) {
            const auto machine = machineOf(makeModel(seed, {.states = 2, .transitions = 16}));
            Random random(seed);
            Executor lasting(machine);
            Configuration before;
            Configuration after;
            RC_PRE(lasting.start());
            for (const Stimulus& stimulus : makeStimuli(*machine, 200, random)) {
                lasting.save(before);
                if (!lasting.send(stimulus.input, stimulus.arguments)) {
                    break;
                }
                Executor fresh(machine);
                fresh.load(before);
                fresh.send(stimulus.input, stimulus.arguments);
                fresh.save(before);
                lasting.save(after);
                RC_ASSERT(before == after && before.hash() == after.hash());
            }
        });
    }

    void saysWhatIsWrongWithTypedInputs_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("create coim") << "input 2: unknown input 'coim'; did you mean 'coin'?";
        QTest::newRow("setPrice") << "input 1: setPrice(p) takes 1 argument, not 0";
        QTest::newRow("setPrice(101)") << "input 1: setPrice.p must be in 1..100, not 101";
        QTest::newRow("setPrice(1.5)") << "input 1: setPrice.p must be an int, not 1.5";
        QTest::newRow("setPrice(1") << "at character 11: expected ',' or ')', found the end of the line";
    }

    void saysWhatIsWrongWithTypedInputs() {
        try {
            parseStimuli(*bundledMachine("vending"), QTest::currentDataTag());
            QFAIL("it was accepted");
        } catch (const InputError& error) {
            QTEST(QString(error.what()), "message");
        }
    }
};

PATHFRONT_SUITE(ExecutorTest)

} // namespace pathfront::testing

#include "executor_test.moc"
