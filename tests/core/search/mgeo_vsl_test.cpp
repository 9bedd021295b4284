#include "core/search/mgeo_vsl.h"

#include "core/search/powers_problem.h"
#include "tests/support/suite.h"

#include <set>

namespace pathfront::testing {
namespace {

/// Three objectives and no fixed species: how many of the digits are not 0, not 1 and not 2.
struct DigitsProblem {
    using Fixed = int;
    using Objectives = std::array<double, 3>;

    static IntRange lengths() { return {3, 3}; }

    static IntRange variableDomain() { return {0, 3}; }

    static int fixedCount() { return 0; }

    static void drawFixed(int /*species*/, int& /*value*/, Random& /*random*/) {}

    static Objectives evaluate(const SpeciesString<int>& string) {
        const auto others = [&](int digit) {
            return 3.0 - static_cast<double>(std::ranges::count(string.variable, digit));
        };
        return {others(0), others(1), others(2)};
    }
};

template <typename Search>
auto finishedFront(Search& search) {
    while (!search.done()) {
        search.step();
    }
    std::set<std::pair<typename Search::Objectives, std::int64_t>> front;
    for (const auto& entry : search.archive().entries()) {
        front.emplace(entry.objectives, entry.solution.evaluation);
    }
    return front;
}

} // namespace

class MgeoVslTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void worksThePapersExample() {
        using Objectives = PowersProblem::Objectives;
        PowersProblem problem;
        const SpeciesString<int> parent{{3, 8, 10, 7}, {2}};
        QCOMPARE(problem.evaluate(parent), (Objectives{222, 126}));

        const std::array appended{9, 1};
        const std::array variable{1, 3, 2, 5};
        const std::array fixed{1};
        std::vector<Objectives> objectives(6);
        evaluateNeighbours(problem, parent, Mutations<int>{true, 6, appended, variable, fixed}, objectives);
        QCOMPARE(objectives,
                 (std::vector<Objectives>{{304, 176}, {214, 126}, {167, 91}, {126, 62}, {198, 110}, {28, 20}}));

        std::vector<double> f2;
        std::ranges::transform(objectives, std::back_inserter(f2), [](const Objectives& both) { return both[1]; });
        Random random;
        const std::array ranks{6, 5, 3, 2, 4, 1};
        for (int neighbour = 0; neighbour < 6; ++neighbour) {
            QCOMPARE(RankSelector(3.75).withRank(f2, ranks[neighbour], random), neighbour);
        }
    }

    void choosesRanksByThePowerLawAndTiesEvenly() {
        const std::vector<double> values{5, 1, 1, 9};
        const std::array weights{1 / 9.0, (1 + 1 / 4.0) / 2, (1 + 1 / 4.0) / 2, 1 / 16.0};
        constexpr int kDraws = 100'000;
        RankSelector selector(2);
        Random random(7);
        std::array<double, 4> shares{};
        for (int i = 0; i < kDraws; ++i) {
            shares[selector.withRank(values, selector.drawRank(4, random), random)] += 1.0 / kDraws;
        }
        for (std::size_t i = 0; i < shares.size(); ++i) {
            QVERIFY(std::abs(shares[i] - weights[i] / (1 + 1 / 4.0 + 1 / 9.0 + 1 / 16.0)) < 0.005);
        }
    }

    void eachNeighbourDiffersInItsOwnSpeciesAlone() {
        MgeoVsl search(PowersProblem(), {5000, 7, 2}, 3);
        std::size_t evaluations = 0;
        while (!search.done()) {
            search.step([&](const auto& step) {
                const int length = static_cast<int>(step.parent.variable.size());
                evaluations += step.objectives.size();
                QCOMPARE(step.mutations.count(), length + 2);
                QVERIFY(step.mutations.length != length && step.mutations.length >= 1 && step.mutations.length <= 8);
                QVERIFY(step.mutations.fixed[0] != step.parent.fixed[0]);
                for (int i = 0; i < length; ++i) {
                    const int other = step.mutations.variable[i];
                    QVERIFY(other != step.parent.variable[i] && other >= 1 && other <= 10);
                }
            });
        }
        QCOMPARE(evaluations, 5000U);
    }

    void findsTheWholeFrontOfThreeObjectives() {
        MgeoVsl search(DigitsProblem(), {3000, 10, 1}, 1);
        const auto front = finishedFront(search);
        QCOMPARE(front.size(), 10U); // the ways to share three places among three digits
        for (const auto& [objectives, evaluation] : front) {
            QCOMPARE(objectives[0] + objectives[1] + objectives[2], 6.0);
        }
    }

    void aCopyGoesOnAsTheOriginalDoes() {
        MgeoVsl original(PowersProblem(), {400, 3, 3.75}, 5);
        original.step();
        MgeoVsl copy = original;
        QCOMPARE(finishedFront(copy), finishedFront(original));
    }

    void bulkDrawsAreEvenAndIndependent() {
        std::vector<int> values(490'000);
        Random(1).fill(values, 3, 7);
        std::array<int, 49> pairs{};
        for (std::size_t i = 1; i < values.size(); ++i) {
            ++pairs.at((values[i - 1] - 3) * 7 + values[i] - 3);
        }
        QVERIFY(std::ranges::min(pairs) > 9600 && std::ranges::max(pairs) < 10'400);
    }
};

PATHFRONT_SUITE(MgeoVslTest)

} // namespace pathfront::testing

#include "mgeo_vsl_test.moc"
