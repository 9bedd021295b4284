#include "core/engine/stimuli.h"
#include "core/engine/trace.h"
#include "core/generate/suites/deep_check.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

struct Checked {
    MachineRef machine;
    std::vector<DeepProblem> problems;

    explicit Checked(const std::string& transitions) {
        const std::string text = "efsm 1\nvar n: int\nvar slots: int[3]\ninput tick\ninput put(x: int in -999..999)\n"
                                 "state S initial\n" +
                                 transitions;
        machine = machineOf(text);
        problems = checkDeeply(machine, SyntaxTree(text)).problems;
    }

    QString message(std::size_t i) const { return QString::fromStdString(problems.at(i).diagnostic.message); }

    FaultKind faultOf(std::size_t i) const { return traceOf(machine, problems.at(i).inputs.value()).fault.kind; }
};

} // namespace

class DeepCheckTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void findsATransitionThatNeverFires() {
        const Checked checked("up: S -> S on tick [n < 5] / n++\nodd: S -> S on put [n > 5]\n");
        QCOMPARE(checked.problems.size(), 1U);
        VERIFY_CONTAINS(checked.message(0), "'odd' can never fire: ");
        QCOMPARE(checked.problems[0].diagnostic.position.line, 8);
    }

    void showsAnOverlapWithItsValues() {
        const Checked checked("low: S -> S on put [x <= 40]\nhigh: S -> S on put [x >= 40]\n");
        QCOMPARE(checked.problems.size(), 1U);
        VERIFY_CONTAINS(checked.message(0), "'high' overlaps that of 'low'");
        VERIFY_CONTAINS(checked.message(0), "inputs: put(40)");
    }

    void acceptsALastResortAndOverlapsOutOfReach() {
        const Checked checked("up: S -> S on tick [n < 5] / n++\n"
                              "a: S -> S on put [x == n]\nb: S -> S on put [x > 5]\nc: S -> S on put\n");
        QCOMPARE(checked.problems.size(), 0U);
    }

    void findsFaultsThatNeedOneValue() {
        const Checked checked("divide: S -> S on put [x > 100] / n = x - 7; n = 1000 / (n - 500)\n"
                              "store: S -> S on put [x >= 0 && x <= 3] / slots[x] = 1\n");
        QCOMPARE(checked.problems.size(), 2U);
        QCOMPARE(checked.faultOf(0), FaultKind::DivisionByZero);
        VERIFY_CONTAINS(checked.message(0), "put(507)");
        QCOMPARE(checked.faultOf(1), FaultKind::BadIndex);
    }

    void findsAFaultThatNeedsManyInputs() {
        const Checked checked("fill: S -> S on tick / slots[n / 10] = 1; n++\n");
        QCOMPARE(checked.faultOf(0), FaultKind::BadIndex);
        VERIFY_CONTAINS(checked.message(0), "the last of 31 inputs");
    }

    void stopsWhenAsked() {
        const std::string text = sourceText("models/vending.efsm");
        std::stop_source source;
        source.request_stop();
        const DeepCheck result = checkDeeply(machineOf(text), SyntaxTree(text), 1, source.get_token());
        QVERIFY(result.cutShort);
    }
};

PATHFRONT_SUITE(DeepCheckTest)

} // namespace pathfront::testing

#include "deep_check_test.moc"
