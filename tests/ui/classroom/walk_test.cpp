#include "core/search/mgeo_vsl.h"
#include "core/search/powers_problem.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"
#include "ui/classroom/walk.h"

#include <QTest>

namespace pathfront::testing {

class WalkTest : public QObject {
    Q_OBJECT

    static void nextRound(Walk& walk) {
        walk.goTo(Stage::Move);
        walk.forward();
    }

private Q_SLOTS:

    void theFirstRoundIsThePapersTable() {
        const auto walk = Walk::ofPaper(3.75, 9);
        const Round& round = walk->round();
        QCOMPARE(round.parent.variable.join(u' '), "3 8 10 7");
        QCOMPARE(round.parent.objectives, (ObjectivePair{222, 126}));
        QCOMPARE(round.objective, 1);
        QStringList rows;
        for (const ShownNeighbour& neighbour : round.neighbours) {
            rows << QString("%1|%2|%3 %4 %5")
                        .arg(neighbour.variable.join(u' '), neighbour.fixedValue)
                        .arg(neighbour.objectives[0])
                        .arg(neighbour.objectives[1])
                        .arg(neighbour.rank);
        }
        QCOMPARE(rows, QStringList({"3 8 10 7 9 1||304 176 6", "1 8 10 7||214 126 5", "3 3 10 7||167 91 3",
                                    "3 8 2 7||126 62 2", "3 8 10 5||198 110 4", "3 8 10 7|1|28 20 1"}));
    }

    void changingTauGivesTheSearchThatWasSetUpWithIt() {
        MgeoVsl<PowersProblem> changed({}, {.evaluations = 500, .restarts = 2, .tau = 5}, 3);
        MgeoVsl<PowersProblem> original({}, {.evaluations = 500, .restarts = 2, .tau = 0.5}, 3);
        changed.setTau(0.5);
        std::vector<int> ranks;
        std::vector<int> expected;
        while (!changed.done() && !original.done()) {
            changed.step([&](const auto& step) { ranks.push_back(step.rank); });
            original.step([&](const auto& step) { expected.push_back(step.rank); });
        }
        QCOMPARE(ranks, expected);
    }

    // Most neighbours of a short random sequence fire nothing new, so ties abound.
    void ranksChancesAndMovesAgreeThroughTiesAndRestarts() {
        const auto walk = Walk::ofModel(bundledMachine("vending"), 7, 1, 4);
        for (int i = 0; i < 200; ++i) {
            const Round round = walk->round();
            std::vector<ShownNeighbour> ranked = round.neighbours;
            std::ranges::sort(ranked, {}, &ShownNeighbour::rank);
            double total = 0;
            for (int k = 1; k <= std::ssize(ranked); ++k) {
                QCOMPARE(ranked[k - 1].rank, k);
                QCOMPARE(ranked[k - 1].chance * k, ranked[0].chance);
                total += ranked[k - 1].chance;
            }
            QCOMPARE(total, 1.0);
            QVERIFY(std::ranges::is_sorted(ranked, {}, [&](const auto& m) { return m.objectives[round.objective]; }));

            nextRound(*walk);
            QCOMPARE(walk->round().archiveBefore, round.archive);
            QCOMPARE(walk->round().start, round.start + (walk->round().isFresh ? 1 : 0));
            if (!walk->round().isFresh) {
                QCOMPARE(walk->round().parent.variable, round.neighbours[round.chosen].variable);
                QCOMPARE(walk->round().parent.objectives, round.neighbours[round.chosen].objectives);
            }
        }
        QVERIFY(walk->round().start > 10);
    }

    void tauTakesTheRoundAgainWithTheSameNeighbours() {
        const auto walk = Walk::ofModel(bundledMachine("transport"), 3, 5, 1);
        int otherMoves = 0;
        for (int i = 0; i < 20; ++i, nextRound(*walk)) {
            const Round greedy = walk->round();
            walk->setTau(0);
            QVERIFY(std::ranges::equal(walk->round().neighbours, greedy.neighbours, {}, &ShownNeighbour::variable,
                                       &ShownNeighbour::variable));
            otherMoves += walk->round().chosen == greedy.chosen ? 0 : 1;
            walk->setTau(5);
            QCOMPARE(walk->round().chosen, greedy.chosen);
        }
        QVERIFY(otherMoves > 5);
    }
};

PATHFRONT_SUITE(WalkTest)

} // namespace pathfront::testing

#include "walk_test.moc"
