#include "core/generate/suites/coverage.h"
#include "tests/core/generate/suites/outcomes.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

const std::string kTill = R"(efsm 1
var credit: int
var stock: int[2] = [1, 0]
input pay(amount: int in 1..50)
input buy(slot: int in 0..9)
input quit
state Open initial @R1
state Shut final
add: Open -> Open on pay [amount >= 5] / credit += amount @R2
sell: Open -> Open on buy [slot < 2 && stock[slot] > 0 && credit > 20] / credit = 0 @R2
end: Open -> Shut on quit @R3
)";

QStringList goalsMetBy(const char* inputs, Criterion criterion, const std::string& model = kTill) {
    const GoalSet goals(machineOf(model), criterion);
    const auto hits = coverageOf(goals, std::array{parseStimuli(*goals.real(), inputs)});
    QStringList names;
    for (std::size_t goal = 0; goal < hits.size(); ++goal) {
        if (hits[goal]) {
            names << QString::fromStdString(goals.goals()[goal].name);
        }
    }
    return names;
}

} // namespace

class CriteriaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void statesAndRequirements() {
        QCOMPARE(goalsMetBy("", Criterion::States), QStringList{"Open"});
        QCOMPARE(goalsMetBy("quit", Criterion::States), (QStringList{"Open", "Shut"}));
        QCOMPARE(goalsMetBy("pay(5)", Criterion::Requirements), (QStringList{"R1", "R2"}));
    }

    void anyCopyCoversItsOriginWhichIsNoRequirement() {
        const std::string flat = "efsm 1\ninput go\ninput reset\nstate A initial @from:nowhere\nstate B\n"
                                 "t1: A -> B on go @from:advance @R1\nt2: A -> A on reset @from:back\n"
                                 "t3: B -> A on reset @from:back\n";
        QCOMPARE(GoalSet(machineOf(flat), Criterion::Origins).goals().size(), 2U);
        QCOMPARE(goalsMetBy("reset", Criterion::Origins, flat), QStringList{"back"});
        QCOMPARE(goalsMetBy("go reset", Criterion::Origins, flat), (QStringList{"advance", "back"}));
        QCOMPARE(goalsMetBy("go reset", Criterion::Requirements, flat), QStringList{"R1"});
    }

    void pairsIgnoreUnexpectedInputs() {
        QCOMPARE(goalsMetBy("pay(30) pay(1) buy(0) quit", Criterion::Pairs),
                 (QStringList{"add then sell", "sell then end"}));
    }

    void aUseSeesOnlyTheLastDefinition() {
        QCOMPARE(goalsMetBy("pay(30) buy(0) pay(30)", Criterion::DefUse),
                 (QStringList{"credit from add to sell", "credit from sell to add"}));
    }

    void aConditionMustDecideItsGuard() {
        QCOMPARE(goalsMetBy("buy(1)", Criterion::Conditions), QStringList());
        QCOMPARE(goalsMetBy("buy(0)", Criterion::Conditions), QStringList{"sell [credit > 20] false"});
        QCOMPARE(goalsMetBy("pay(30) buy(7)", Criterion::Conditions),
                 (QStringList{"add [amount >= 5] true", "sell [slot < 2] false"}));
    }

    void negationsAndAlternativesDecideToo() {
        const std::string model = "efsm 1\ninput go(a: bool, b: bool, c: bool)\nstate S initial\n"
                                  "t: S -> S on go [!(a || b) || c]\n";
        QCOMPARE(goalsMetBy("go(true, true, false)", Criterion::Conditions, model), QStringList{"t [c] false"});
        QCOMPARE(goalsMetBy("go(false, false, false)", Criterion::Conditions, model),
                 (QStringList{"t [a] false", "t [b] false"}));
    }

    void boundariesAreOnAndJustOff() {
        QCOMPARE(goalsMetBy("pay(6) pay(3)", Criterion::Boundaries), QStringList());
        QCOMPARE(goalsMetBy("pay(5) pay(4) pay(15) buy(0)", Criterion::Boundaries),
                 (QStringList{"add [amount >= 5] on the boundary", "add [amount >= 5] just below",
                              "sell [credit > 20] on the boundary"}));
    }

    void findsTheBoundariesOfReals() {
        const auto machine =
            machineOf("efsm 1\ninput heat(t: real)\nstate S initial\nhot: S -> S on heat [t > 36.6]\n");
        const SuiteResult result = suiteFor(machine, {.criterion = Criterion::Boundaries});
        QCOMPARE(result.covered, 2);
        QCOMPARE(inputsOf(result), 2);
    }

    void givesOneEmptyTestIfTheStartIsEnough() {
        const SuiteResult result = suiteFor(machineOf("efsm 1\nstate S initial\n"), {.criterion = Criterion::States});
        QCOMPARE(result.covered, 1);
        QCOMPARE(result.tests.size(), 1U);
    }
};

PATHFRONT_SUITE(CriteriaTest)

} // namespace pathfront::testing

#include "criteria_test.moc"
