#include "core/engine/inputs.h"
#include "tests/core/engine/story.h"
#include "tests/support/machines.h"
#include "tests/support/model_maker.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace pathfront::testing {

class ClockTest : public QObject {
    Q_OBJECT

    static constexpr const char* kDeclarations = "state A initial\nstate B\nstate C\nvar v: int\n"
                                                 "input go\ninput put(n: int)\noutput o(n: int)\n";

private Q_SLOTS:

    void executes_data() {
        QTest::addColumn<QString>("inputs");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* declarations, const char* inputs, const char* expected) {
            QTest::newRow(declarations) << inputs << expected;
        };
        row("t: A on go / emit o(now)", "go wait(5) wait(2s) go", "t o(0) t o(2005)");
        row("s: A on put / v = now + n\nt: A on go [now >= v]", "wait(7) put(3) wait(2) go wait(1) go", "s t");
        row("var now: int = 4\nt: A on go / emit o(now)", "go", "t o(4)");
        row("input at(now: int)\nt: A on at / emit o(now)", "at(3)", "t o(3)");
        row("t: A -> B after 1s / emit o(now)\nu: B -> C after 2s / emit o(now)\nw: C on go / emit o(now)",
            "wait(10) wait(1h) go", "t u o(1000) o(3000) w o(3600010)");
        row("fun age(): int = now - v\nproc tell() { emit o(age()) }\nt: A on go / tell(); v = now",
            "wait(4) go wait(3) go", "t o(4) t o(3)");
        row("input late requires now > 5 && active(B)\ns: A -> B after 2ms\nt: B on late", "wait(5) late wait(1) late",
            "s t");
        row("event ping\ns: A on go / raise ping\nt: A on ping / emit o(now)", "wait(2) go", "s t o(2)");
        row("s: A -> B on go\nt: B -> C [now > 5]\nu: B -> A [else]", "go wait(6) go", "s u s t");

        row("s: A -> B on put / v = n\nt: B -> A after v / emit o(now)", "put(5) wait(4) wait(9)", "s t o(5)");
        row("s: A -> B on put / v = n\nt: B -> A after v", "put(0) put(-4) put(1)", "s t s t s");
        row("s: A -> B on put / v = n\nr: B on put / v = n\nt: B -> A after v", "put(5) put(1) wait(4) wait(1)",
            "s r t");
        row("s: A -> B on put / v = n\nt: B -> C after v s + 1 / emit o(now)", "put(2) wait(1h)", "s t o(2001)");
        row("s: A -> B on put / v = n\nt: B -> C after v - now / emit o(now)", "wait(3) put(8) wait(9)", "s t o(8)");
        row("var a: int[2] = [4, 6]\nt: A -> B after (a[1] / 2) / emit o(now)", "wait(9)", "t o(3)");
        row("t: A -> B after v", "", "t");
        row("t: A -> A after v", "", "more than 100000 time-outs in one wait in t");
        row("t: A -> B after v + 5 [false]\nu: A -> C after v + 5 [else]\nw: A after 5ms", "wait(5)", "u");
        row("t: A after v + 7\nu: A after 7ms\nw: A after v + 2", "wait(7)", "w t u");

        row("t: A -> B within 2s / emit o(now)", "wait(1999) wait(5)", "t o(2000)");
        row("t: A -> B within 2s / emit o(now)\nu: B -> A on go", "wait(300)?2 go wait(300)", "t o(300) u");
        row("t: A within 2s\nu: A after 2s", "wait(0)?2 wait(1h)", "t u");
        row("state within\nt: A -> within on go\nu: within -> B within v + 1", "go wait(1)", "t u");
    }

    void executes() {
        QFETCH(QString, inputs);
        QFETCH(QString, expected);
        QCOMPARE(story(machineOf(kDeclarations + std::string(QTest::currentDataTag())), inputs.toStdString()),
                 expected);
    }

    void refusesMisuse_data() {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* declarations, const char* message) { QTest::newRow(declarations) << message; };
        row("t: A -> B [now > 5]", "nothing makes the machine look at this guard");
        row("var w: int = now", "must be a constant");
        row("t: A on go / now = 1", "which only a wait changes");
        row("input wait\nt: A on go [now > 1]", "a model with 'now' has the built-in input 'wait'");
        row("var r: real\nt: A -> B after r", "a time must be an int, but is a real");
        row("var a: int[2]\nt: A -> B after a[0]", "goes in round brackets");
        row("t: A -> B within 5", "a time needs a unit");
        row("t: A -> B on go within 5s", "on an input or after a time, not both");
        row("t: A -> B within 1s [else]\nu: A -> C within 1s [else]", "is already the [else]");
    }

    void refusesMisuse() {
        QFETCH(QString, message);
        QString problems;
        try {
            machineOf(kDeclarations + std::string(QTest::currentDataTag()));
        } catch (const std::exception& error) {
            problems = error.what();
        }
        QVERIFY2(problems.contains(message), qPrintable(problems));
    }

    // A flat model with `now` or a time that is worked out runs as a statechart.
    void workingOutATimeChangesNothingElse() {
        static const QRegularExpression time(R"( after (\d+(?:ms|s|min|h)))");
        int timed = 0;
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            const std::string text = makeModel(seed, {.realSystems = true, .testRules = true});
            const MachineRef fixed = machineOf(text);
            const MachineRef worked =
                machineOf(QString::fromStdString(text).replace(time, R"( after \1 + now - now)").toStdString());
            timed += worked->model().isChart() ? 1 : 0;
            Random random(seed);
            const std::vector<Stimulus> stimuli = makeStimuli(*fixed, 30, random);
            const Trace expected = traceOf(fixed, stimuli);
            const Trace actual = traceOf(worked, translate(*fixed, *worked, stimuli));
            QVERIFY2(actual.steps == expected.steps && actual.fault.kind == expected.fault.kind, text.c_str());
        }
        QVERIFY(timed > 30);
    }
};

PATHFRONT_SUITE(ClockTest)

} // namespace pathfront::testing

#include "clock_test.moc"
