#include "tests/app/verdicts/trial.h"
#include "tests/support/suite.h"

namespace pathfront::testing {

class RandomModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void noCommandGivesAWrongVerdict_data() {
        QTest::addColumn<int>("seed");
        QTest::addColumn<bool>("isChart");
        const int first = qEnvironmentVariableIntValue("PATHFRONT_FIRST_SEED");
        const int count = qEnvironmentVariableIsSet("PATHFRONT_SEEDS") ? qEnvironmentVariableIntValue("PATHFRONT_SEEDS")
                                                                       : kUsualSeeds;
        for (int seed = first; seed < first + count; ++seed) {
            QTest::addRow("%d", seed) << seed << false;
            if (seed % 3 == 0) {
                QTest::addRow("chart %d", seed) << seed << true;
            }
        }
    }

    void noCommandGivesAWrongVerdict() {
        QFETCH(const int, seed);
        QFETCH(const bool, isChart);
        try {
            Trial(seed, isChart, cli_, tally_).run();
        } catch (const std::exception& wrong) {
            QFAIL(wrong.what());
        }
    }

    // An answer of "unknown" is never wrong, so this keeps the test from passing on those alone.
    void cleanupTestCase() {
        for (const auto& [answer, times] : tally_) {
            qInfo("%s: %d", answer.c_str(), times);
        }
        if (tally_["model"] + tally_["model too large to explore"] >= kUsualSeeds) {
            for (const char* answer :
                 {"covered", "infeasible", "blocked", "mutant equivalent", "mutant unseen", "dead end", "path",
                  "test run", "repair", "own goal covered", "own goal infeasible"}) {
                QVERIFY2(tally_[answer] > 0, answer);
            }
            QVERIFY(50 * tally_["unknown"] < tally_["covered"]);
            QVERIFY(10 * tally_["fault missed by the deep check"] < tally_["faulty model"]);
            QVERIFY(10 * tally_["dead end missed"] < tally_["dead end"]);
        }
    }

private:
    static constexpr int kUsualSeeds = 48;

    InProcessCli cli_;
    Trial::Tally tally_;
};

PATHFRONT_SUITE(RandomModelsTest)

} // namespace pathfront::testing

#include "random_models_test.moc"
