#include "core/generate/fronts/choosing.h"

#include "core/engine/stimuli.h"
#include "core/generate/fronts/front_search.h"
#include "core/generate/fronts/history.h"
#include "core/generate/fronts/observability.h"
#include "core/search/hypervolume.h"
#include "tests/support/machines.h"
#include "tests/support/suite.h"

namespace pathfront::testing {
namespace {

/// From pairs of inputs and affecting transitions fired, out of ten.
std::shared_ptr<const TargetFront> frontOf(const std::vector<std::pair<int, int>>& points) {
    auto front = std::make_shared<TargetFront>(TargetFront{.affectingCount = 10});
    for (const auto& [inputs, affecting] : points) {
        front->points.push_back({.affectingFired = affecting, .stimuli = std::vector<Stimulus>(inputs)});
    }
    return front;
}

} // namespace

class ChoosingTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void picksFromOneFront() {
        const auto front = frontOf({{2, 2}, {3, 4}, {5, 8}, {20, 10}, {25, 10}});
        QCOMPARE(shortestPoint(*front), 0U);
        QCOMPARE(kneePoint(*front), 2U);
        QCOMPARE(mostThoroughPoint(*front), 3U);
        QCOMPARE(bestPointWithin(*front, 4), 1U);
        QVERIFY(!bestPointWithin(*front, 1) && !kneePoint(*frontOf({})));
    }

    void measuresTheDominatedArea() { QCOMPARE(hypervolume({{3, 1}, {1, 3}, {3, 3}, {9, 0}}, {4, 4}), 5.0); }

    void theHistoryLeadsToTheFront() {
        for (const auto& [algorithm, name] : kAlgorithmNames) {
            const FrontResult result = FrontSearch(bundledMachine("vending"), {.algorithm = algorithm,
                                                                               .targets = {7},
                                                                               .evaluations = 3000,
                                                                               .runs = 2,
                                                                               .restarts = 3,
                                                                               .maxLength = 60})
                                           .wait();
            const TargetFront& front = *result.fronts[0];
            // Kalaji's search gives one point a run, so it need not have bettered any.
            QVERIFY2(algorithm == Algorithm::Kalaji || front.history.size() > front.points.size(), name);
            QVERIFY(frontAt(front, 0).empty());
            QVERIFY(std::ranges::equal(frontAt(front, INT64_MAX), front.points, {}, &FrontHistoryEntry::f1,
                                       &FrontPoint::f1));
            QVERIFY(std::ranges::is_sorted(hypervolumeCurve(front, 60), {},
                                           [](const auto& point) { return point.second; }));
        }
    }

    void extendsATestUntilItsOutputsShowTheTarget() {
        const auto machine = bundledMachine("vending");
        const auto extended = [&](std::string_view target, std::string_view inputs) {
            const auto further = ObservabilityCheck(machine, transitionNamed(*machine, target))
                                     .extension(parseStimuli(*machine, inputs));
            return further ? printStimuli(*machine, *further) : "none";
        };
        QCOMPARE(extended("t8", "create setPrice(1) coin coin"), "");
        QCOMPARE(extended("t5", "create insertLCups(1)"), "setPrice(1) coin largeCup tea");
        QCOMPARE(extended("t7", "create dispose"), "none");
    }
};

PATHFRONT_SUITE(ChoosingTest)

} // namespace pathfront::testing

#include "choosing_test.moc"
