#include "core/generate/complete/complete_suite.h"
#include "core/generate/complete/harmonised_identifiers.h"
#include "tests/core/generate/complete/wrong_systems.h"
#include "tests/support/suite.h"

namespace pathfront::testing {

class CompleteSuiteTest : public QObject {
    Q_OBJECT

    using Obstacle = CompleteSuite::Obstacle;

    static std::int64_t costOf(const std::vector<InputWord>& tests) {
        std::int64_t cost = 0;
        std::ranges::for_each(tests, [&](const InputWord& test) { cost += 1 + std::ssize(test); });
        return cost;
    }

    /// Its one input gives output 1 every so many times.
    static MealyTable ringOf(int states) {
        MealyTable table{states, 1};
        for (int state = 0; state < states; ++state) {
            table.entries.push_back({(state + 1) % states, state == states - 1 ? 1 : 0});
        }
        return table;
    }

    /// Whether two tables allow the same words and give the same outputs, from the given states.
    static bool behaveAlike(const MealyTable& a, int first, const MealyTable& b, int second) {
        std::set<std::pair<int, int>> seen{{first, second}};
        for (std::vector<std::pair<int, int>> open{{first, second}}; !open.empty();) {
            const auto [left, right] = open.back();
            open.pop_back();
            for (int input = 0; input < a.inputs; ++input) {
                const MealyTable::Entry& x = a.at(left, input);
                const MealyTable::Entry& y = b.at(right, input);
                if (x.isAllowed() != y.isAllowed() || x.output != y.output) {
                    return false;
                }
                if (x.isAllowed() && seen.emplace(x.target, y.target).second) {
                    open.emplace_back(x.target, y.target);
                }
            }
        }
        return true;
    }

    static bool passes(const MealyTable& model, const MealyTable& system, const std::vector<InputWord>& tests) {
        return std::ranges::all_of(tests, [&](const InputWord& test) {
            std::pair<int, int> states{0, 0};
            return std::ranges::all_of(test, [&](int input) {
                const MealyTable::Entry& right = model.at(states.first, input);
                const MealyTable::Entry& actual = system.at(states.second, input);
                states = {right.target, actual.target};
                return right.output == actual.output;
            });
        });
    }

    /// Counts through every table with two inputs and two outputs, with no short cut at all.
    static bool anyWrongTablePasses(const MealyTable& model, const std::vector<InputWord>& tests, int states) {
        MealyTable system{states, 2, std::vector(2 * static_cast<std::size_t>(states), MealyTable::Entry{0, 0})};
        for (auto digit = system.entries.begin(); digit != system.entries.end();) {
            if (passes(model, system, tests) && !behaveAlike(model, 0, system, 0)) {
                return true;
            }
            for (digit = system.entries.begin(); digit != system.entries.end(); ++digit) {
                *digit = digit->output == 0 ? MealyTable::Entry{digit->target, 1}
                                            : MealyTable::Entry{(digit->target + 1) % states, 0};
                if (*digit != MealyTable::Entry{0, 0}) {
                    break;
                }
            }
        }
        return false;
    }

private Q_SLOTS:

    void minimisesTables() {
        for (int seed = 0; seed < 300; ++seed) {
            Random random(seed);
            const MealyTable table = randomTable(random, 1 + random.below(12), 1 + random.below(3), 2, seed % 2 * 0.2);
            const MealyTable least = minimised(table);
            QVERIFY(behaveAlike(table, 0, least, 0));
            QCOMPARE(std::ssize(AccessTree(least).order), least.states);
            for (int a = 0; a < least.states; ++a) {
                for (int b = 0; b < a; ++b) {
                    QVERIFY(!behaveAlike(least, a, least, b));
                }
            }
        }
    }

    void theJudgeAgreesWithCountingThroughAllTables() {
        int incomplete = 0;
        constexpr int kTables = 12;
        for (int seed = 0, judged = 0; judged < kTables; ++seed) {
            Random random(seed);
            const MealyTable table = minimised(randomTable(random, 3, 2, 2));
            if (table.states < 2) {
                continue;
            }
            std::vector<InputWord> tests = completeSuiteOf(table, {.extraStates = 3 - table.states}).tests;
            if (judged++ % 2 == 0) {
                tests.back().pop_back();
            }
            const bool expected = anyWrongTablePasses(table, tests, 3);
            QCOMPARE(WrongSystems(table, tests, 3).anyPasses(), expected);
            incomplete += expected ? 1 : 0;
        }
        QVERIFY(incomplete > 0 && incomplete <= kTables / 2);
    }

    void noWrongSystemPasses_data() {
        QTest::addColumn<int>("extraStates");
        QTest::addColumn<int>("states");
        QTest::addColumn<double>("forbidden");
        QTest::addColumn<int>("tables");
        QTest::newRow("no extra state") << 0 << 5 << 0.0 << 50;
        QTest::newRow("no extra state, partial") << 0 << 5 << 0.2 << 50;
        QTest::newRow("one") << 1 << 4 << 0.0 << 40;
        QTest::newRow("one, partial") << 1 << 4 << 0.2 << 40;
        QTest::newRow("two") << 2 << 3 << 0.1 << 10;
    }

    void noWrongSystemPasses() {
        QFETCH(const int, extraStates);
        QFETCH(const int, states);
        QFETCH(const double, forbidden);
        QFETCH(const int, tables);
        for (int seed = 0, judged = 0; judged < tables; ++seed) {
            Random random(seed);
            const MealyTable table =
                minimised(randomTable(random, states, extraStates < 2 ? 2 + seed % 2 : 2, 2, forbidden));
            const CompleteSuite suite = completeSuiteOf(table, {.extraStates = extraStates, .effort = 0.2});
            if (suite.obstacle == Obstacle::InseparableStates) {
                std::int64_t work = 0;
                QVERIFY(forbidden > 0);
                QVERIFY(shortestSeparator(table, suite.inseparable.first, suite.inseparable.second, work).empty());
                continue;
            }
            QCOMPARE(suite.obstacle, Obstacle::None);
            QVERIFY(sendsOnlyAllowedInputs(table, suite.tests));
            QVERIFY2(!WrongSystems(table, suite.tests, table.states + extraStates).anyPasses(),
                     qPrintable(QString::number(seed)));
            judged += table.states > 2 ? 1 : 0;
        }
    }

    void catchesEveryWrongTargetOfALargeTable() {
        Random random(1);
        MealyTable table{320, 3};
        for (int t = 0; t < table.states * table.inputs; ++t) {
            table.entries.push_back({random.below(table.states), random.below(3)});
        }
        table = minimised(table);
        QVERIFY(table.states > 256); // which is too many for a pool of separators
        const std::vector<InputWord> tests = completeSuiteOf(table, {.effort = 0.01}).tests;
        for (int trial = 0; trial < 200; ++trial) {
            MealyTable system = table;
            int& target = system.entries[random.below(table.states * table.inputs)].target;
            target = (target + 1 + random.below(table.states - 1)) % table.states;
            QVERIFY(!passes(table, system, tests));
        }
    }

    void chainsTests() {
        // Two machines of n states that differ do so within 2n - 1 inputs, and a ring needs them all.
        QCOMPARE(completeSuiteOf(ringOf(10), {}).tests, std::vector<InputWord>(1, InputWord(19, 0)));
    }

    void addsOnlyWhatTheGivenTestsLack() {
        for (int seed = 0; seed < 12; ++seed) {
            Random random(seed);
            const MealyTable table = minimised(randomTable(random, 5, 2, 2));
            CompleteSuiteOptions options{.extraStates = seed % 2, .effort = 0.2};
            options.given = completeSuiteOf(table, options).tests;
            QVERIFY(completeSuiteOf(table, options).tests.empty());

            options.given.pop_back();
            std::vector<InputWord> all = completeSuiteOf(table, options).tests;
            all.insert(all.end(), options.given.begin(), options.given.end());
            QVERIFY(!WrongSystems(table, all, table.states + options.extraStates).anyPasses());
        }
    }

    void keepsToALengthOrSaysWhatItNeeds() {
        Random random(3);
        const MealyTable table = minimised(randomTable(random, 7, 3, 3));
        const CompleteSuite refused = completeSuiteOf(table, {.maxLength = 1});
        QCOMPARE(refused.obstacle, Obstacle::TooLong);
        const CompleteSuite suite = completeSuiteOf(table, {.maxLength = refused.neededLength});
        QCOMPARE(suite.obstacle, Obstacle::None);
        QVERIFY(std::ranges::all_of(suite.tests,
                                    [&](const InputWord& test) { return std::ssize(test) <= refused.neededLength; }));
        QVERIFY(!WrongSystems(table, suite.tests, table.states).anyPasses());
        QVERIFY(costOf(suite.tests) > costOf(completeSuiteOf(table, {}).tests));
    }

    void refusesWhatIsTooLargeAndCanBeStopped() {
        QCOMPARE(completeSuiteOf(ringOf(10), {.largestCost = 19}).obstacle, Obstacle::TooLarge);
        QCOMPARE(completeSuiteOf(ringOf(10), {.largestCost = 20}).obstacle, Obstacle::None);
        const MealyTable loops{1, 3, {{0, 0}, {0, 0}, {0, 1}}};
        QCOMPARE(completeSuiteOf(loops, {.extraStates = CompleteSuiteOptions::kMostExtraStates}).obstacle,
                 Obstacle::TooLarge);
        QCOMPARE(completeSuiteOf(loops, {.proceed = [](double) { return false; }}).obstacle, Obstacle::Stopped);
    }
};

PATHFRONT_SUITE(CompleteSuiteTest)

} // namespace pathfront::testing

#include "complete_suite_test.moc"
