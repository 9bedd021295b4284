#include "core/engine/stimuli.h"
#include "core/explore/product.h"
#include "core/explore/systems.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QTest>

namespace pathfront::testing {

/// Numbers from 1 on, which may be doubled or raised by one, and are told apart only by their remainder.
struct Doubling {
    using Edge = SystemEdge<char, int>;

    int modulus = 1000;

    static int initial() { return 1; }

    std::uint64_t key(int number) const { return number % modulus; }

    static void successors(int number, std::vector<Edge>& edges) {
        edges.insert(edges.end(), {{'+', number + 1}, {'*', 2 * number}, {'x', std::nullopt}});
    }
};

namespace {

bool always() {
    return true;
}

MachineRef counterThatShowsAt(int count) {
    return machineOf(
        "var n: int\ninput up\ninput ask\noutput full\nstate A initial\nt1: A -> A on up [n < 9] / n += 1\n"
        "t2: A -> A on ask [n >= " +
        std::to_string(count) + "] / emit full");
}

std::optional<Inputs> distinguishing(Product& both, const MachineRef& right, std::size_t mostPairs) {
    MoveGraph graph(std::make_shared<MoveRules>(right));
    return both.distinguish(graph, graph.start()->to, mostPairs, {});
}

} // namespace

class ExplorerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void findsAShortestWay() {
        const auto way = Explorer(Doubling()).search([](int from, char) { return from == 21; }, always).value();
        QCOMPARE(std::string(way.begin(), way.end()), "+*+**++");
    }

    void keepsOneNodeForEachKey() {
        Explorer explorer(Doubling{7});
        QCOMPARE(explorer.visitAll().size(), 7U);
        QVERIFY(explorer.isDone());
        QVERIFY(std::ranges::is_sorted(explorer.visits(), {}, &Explorer<Doubling>::Visit::depth));
    }

    void stopsWhenTheCallerSaysAndCanGoOn() {
        Explorer explorer{Doubling()};
        const auto isGoal = [](int from, char label) { return from == 64 && label == 'x'; };
        QVERIFY(!explorer.search(isGoal, [&] { return explorer.expanded() < 5; }));
        QCOMPARE(explorer.expanded(), 5U);
        QCOMPARE(explorer.search(isGoal, always).value().size(), 7U);
    }

    void aClosedTransitionLeadsNowhere() {
        const auto machine = machineOf("input a\nstate A initial\nstate B\nstate C\n"
                                       "t1: A -> B on a\nt2: B -> C on a\nt3: C -> A on a");
        QCOMPARE(Explorer(StateSystem{*machine, 0}).visitAll().size(), 3U);
        QCOMPARE(Explorer(StateSystem{*machine, 0, [](int t) { return t == 1; }}).visitAll().size(), 2U);
    }

    void movesReachEveryConfiguration() {
        MoveGraph graph(std::make_shared<MoveRules>(counterThatShowsAt(3)));
        QCOMPARE(Explorer(MoveSystem{graph, graph.start()->to}).visitAll().size(), 10U);
    }

    void theProductTellsTwoMachinesApartByTheFewestInputs() {
        const auto right = counterThatShowsAt(3);
        Product both(right, counterThatShowsAt(4));
        QVERIFY(!both.start().differs);
        QVERIFY(!distinguishing(both, right, 3));
        both.start();
        QCOMPARE(printStimuli(*right, distinguishing(both, right, 100).value()), "up up up ask");

        Product alike(right, counterThatShowsAt(3));
        alike.start();
        QVERIFY(!distinguishing(alike, right, 100));
    }

    void onlyAnotherMachinesFaultIsADifference() {
        const std::string text =
            "var n: int\ninput a\ninput b\nstate A initial\nt1: A -> A on a / n = 1\nt2: A -> A on b";
        const auto machine = machineOf(text + " / n = 1 / n");
        Product two(machineOf(text), machine);
        two.start();
        QVERIFY(two.send({1}).differs);

        Product one(machine, machine);
        one.start();
        one.send({0}, {});
        const Product::Response response = one.send({1});
        QVERIFY(!response.faultless && !response.differs);
    }
};

PATHFRONT_SUITE(ExplorerTest)

} // namespace pathfront::testing

#include "explorer_test.moc"
