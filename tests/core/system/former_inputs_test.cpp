#include "tests/core/system/scripted_run.h"
#include "tests/support/suite.h"

namespace pathfront::testing {

class FormerInputsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aTestOfAFlattenedImportRunsAsItWasSaved() {
        const ScriptedRun chart(
            "input continue_On\noutput ring\nstate On initial {\nstate X initial\nstate Y\n}\nstate Off\n"
            "X_after_1s_Y: X -> Y after 1s\nOn_after_5s_Off: On -> Off after 5s / emit ring\n"
            "t: On -> Y on continue_On / emit ring\n");
        const auto verdictOn = [&](const std::string& input, const std::string& state, const std::string& adapter) {
            const Step step{.input = input, .fired = {"X_after_5s_Off"}, .outputs = {{"ring"}}, .state = state};
            const TestCase test{.name = "saved", .trace = {.start = {.state = "X"}, .steps = {step}}};
            return runTests(chart.machine, std::span(&test, 1),
                            {.adapter = {.command = "cd '" + chart.folder.path().toStdString() + "' && " + adapter,
                                         .timeout = 60}})
                .at(0)
                .verdict;
        };
        QCOMPARE(verdictOn("after 5s", "Off", chart.served()), TestResult::Verdict::Passed);
        QCOMPARE(verdictOn("after 5s", "Off", chart.served(" / emit ring", "")), TestResult::Verdict::Failed);
        QCOMPARE(verdictOn("continue_X", "Y", chart.served()), TestResult::Verdict::Passed);
        QCOMPARE(verdictOn("after 5s", "Y", chart.served()), TestResult::Verdict::Stale);
        QCOMPARE(verdictOn("after 6s", "Off", chart.served()), TestResult::Verdict::Stale);
    }
};

PATHFRONT_SUITE(FormerInputsTest)

} // namespace pathfront::testing

#include "former_inputs_test.moc"
