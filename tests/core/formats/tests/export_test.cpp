#include "core/engine/stimuli.h"
#include "core/formats/import_model.h"
#include "core/formats/tests/export.h"
#include "core/formats/tests/identifiers.h"
#include "core/generate/fingerprint.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace pathfront {
namespace {

ExportRequest vendingRequest() {
    const MachineRef machine = testing::bundledMachine("vending");
    const Trace trace = traceOf(machine, parseStimuli(*machine, "create setPrice(14) coin coin"));
    return {.machine = machine,
            .suite = {.tests = {{.name = "extra coin", .goal = "t8", .trace = trace}}},
            .modelName = "vending"};
}

QString exportedText(const char* format, const ExportRequest& request) {
    return QString::fromStdString(exportFormatNamed(format)->make(request).front().text);
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aProofOnAnotherModelLapses() {
        const auto gate = [](const std::string& limit) {
            return testing::machineOf("input go(n: int in 0.." + limit + ")\nstate A initial\nt: A -> A on go [n > 5]");
        };
        ExportRequest request{.machine = gate("5"), .modelName = "gate"};
        request.suite.goals = {{.name = "t",
                                .status = GoalStatus::Infeasible,
                                .reason = "too small",
                                .fingerprint = fingerprintOf(gate("5")->model())}};
        for (const char* format : {"json", "html"}) {
            request.machine = gate("5");
            request.suite.tests = {
                {.name = "a", .trace = traceOf(request.machine, parseStimuli(*request.machine, "go(1)"))}};
            VERIFY_CONTAINS(exportedText(format, request), "too small");
            request.machine = gate("6");
            VERIFY_CONTAINS(exportedText(format, request), "the model has changed since");
        }
    }

    void walksKeepTheSourcesElements() {
        const MachineRef machine = testing::machineOf(
            "efsm 1\ninput open\ninput move\nstate Start initial\nstate A @from:Shop/n0/v_Cart\n"
            "state B @R1 @from:My%20till/n0/v_Pay\nt1: Start -> A on open @from:Shop/e0/e_Open\nt2: A -> B on move\n");
        const auto testFor = [&](const char* inputs) {
            return TestCase{.trace = traceOf(machine, parseStimuli(*machine, inputs))};
        };
        ExportRequest request{
            .machine = machine, .suite = {.tests = {testFor("open move"), testFor("open")}}, .modelName = "shop"};
        QCOMPARE(exportedText("altwalker", request),
                 "[\n  {\"id\": \"e0\", \"name\": \"e_Open\", \"modelName\": \"Shop\"},"
                 "\n  {\"id\": \"n0\", \"name\": \"v_Cart\", \"modelName\": \"Shop\"},"
                 "\n  {\"id\": \"n0\", \"name\": \"v_Pay\", \"modelName\": \"My till\"}\n]\n");
        const ExportedFile second = exportFormatNamed("graphwalker")->make(request).at(1);
        QCOMPARE(second.name, "shop-walk-2.jsonl");
        QCOMPARE(second.text,
                 "{\"modelName\": \"Shop\", \"currentElementID\": \"e0\", \"currentElementName\": \"e_Open\"}\n"
                 "{\"modelName\": \"Shop\", \"currentElementID\": \"n0\", \"currentElementName\": \"v_Cart\"}\n");
        request.suite.tests = {testFor("move")};
        VERIFY_CONTAINS(testing::refusalOf([&] { exportedText("altwalker", request); }), "can only follow edges");
    }

    void documentsSayWhatTheTesterArranges() {
        const MachineRef machine =
            testing::machineOf("efsm 1\ninput pay(card_is_valid: bool, it_rains: bool)\nstate A initial\nstate B\n"
                               "t1: A -> B on pay [card_is_valid]\nt2: B -> A on pay [!it_rains]\n");
        const Trace trace = traceOf(machine, parseStimuli(*machine, "pay(true, true) pay(true, false)"));
        const ExportRequest request{.machine = machine, .suite = {.tests = {{.trace = trace}}}, .modelName = "till"};
        VERIFY_CONTAINS(exportedText("gherkin", request), "Given card is valid\n    When it receives pay(true, true)");
        VERIFY_CONTAINS(exportedText("markdown", request), "pay(true, false), given it is false that it rains |");
        VERIFY_CONTAINS(exportedText("html", request), "pay(true, true), given card is valid<");
    }

    void assertsEveryStep() {
        const QString text = exportedText("pytest", vendingRequest());
        VERIFY_CONTAINS(text, "def test_extra_coin(");
        VERIFY_CONTAINS(text, "# Goal: t8");
        VERIFY_CONTAINS(text, "assert system.send(\"setPrice\", p=14) == Reply([], state=\"Idle\")");
        VERIFY_CONTAINS(text, "assert system.send(\"coin\") == Reply([(\"returnCoin\",)], state=\"Paid\")");
    }

    void aTestThatIsNoWalkIsLeftOut() {
        ExportRequest request = vendingRequest();
        const Trace ignored = traceOf(request.machine, parseStimuli(*request.machine, "coin"));
        request.suite.tests.insert(request.suite.tests.begin(), {.name = "too early", .trace = ignored});
        const Export made = makeExport(*exportFormatNamed("altwalker"), request);
        QVERIFY(made.isUsable);
        QCOMPARE(made.files.size(), 1U);
        VERIFY_CONTAINS(QString::fromStdString(made.warnings.at(0)), "'too early' is left out: it sends 'coin'");
    }

    void aWalkPassesBothVerticesOfASharedState() {
        const std::string file = R"({"models": [
            {"name": "Shop", "startElementId": "a", "vertices": [{"id": "a"}, {"id": "b", "sharedState": "PAY"}],
             "edges": [{"id": "buy", "sourceVertexId": "a", "targetVertexId": "b"}]},
            {"name": "Till", "vertices": [{"id": "c", "sharedState": "PAY"}, {"id": "d"}],
             "edges": [{"id": "pay", "sourceVertexId": "c", "targetVertexId": "d"}]}]})";
        const MachineRef machine = testing::machineOf(importModel(file, "site.json").syntax.text());
        const Trace trace = traceOf(machine, parseStimuli(*machine, "buy pay"));
        QString walk = exportedText("altwalker",
                                    {.machine = machine, .suite = {.tests = {{.trace = trace}}}, .modelName = "site"});
        walk.replace(QRegularExpression(R"x(\{"id": "(\w+)".*"(\w+)"\})x"), "\\2.\\1");
        QCOMPARE(walk.simplified(), "[ Shop.a, Shop.buy, Shop.b, Till.c, Till.pay, Till.d ]");
    }

    void aStatechartsWalkFollowsItsFlatModel() {
        const MachineRef machine = testing::bundledMachine("washer");
        const Trace trace = traceOf(machine, parseStimuli(*machine, "power start wait(1min)"));
        const QString walk =
            exportedText("altwalker", {.machine = machine, .suite = {.tests = {{.trace = trace}}}, .modelName = "w"});
        VERIFY_CONTAINS(walk, R"({"id": "noWater", "name": "after_30s_in_Fill")");
        VERIFY_CONTAINS(walk, R"("name": "Fault_Closed")");
    }

    void transitionsGoByTheirPresentNames() {
        ExportRequest request = vendingRequest();
        const std::string walk = exportedText("altwalker", request).toStdString();
        for (Step& step : request.suite.tests[0].trace.steps) {
            step.fired = {"t9"};
        }
        QVERIFY(!disagreements(request.machine, request.suite.tests).front());
        const Export made = makeExport(*exportFormatNamed("altwalker"), request);
        QVERIFY(made.isUsable && made.warnings.empty());
        QCOMPARE(made.files.at(0).text, walk);
    }

    void noTestsAreNoSuccess() {
        ExportRequest request = vendingRequest();
        request.suite.tests.clear();
        for (const ExportFormat& format : exportFormats()) {
            const Export made = makeExport(format, request);
            QVERIFY2(!made.isUsable, format.name);
            VERIFY_CONTAINS(QString::fromStdString(made.warnings.at(0)), "no test to export");
        }
    }

    void documentsAllowForAReusedToken() {
        const MachineRef machine = testing::machineOf(
            "var fd: token\ninput open\ninput read(fd_: token)\noutput opened(fd: reusable token)\nstate A initial\n"
            "o: A on open / emit opened(new fd)\n");
        const Trace trace = traceOf(machine, parseStimuli(*machine, "open open read(#1) read(#2)"));
        const QString text = exportedText("gherkin", {.machine = machine, .suite = {.tests = {{.trace = trace}}}});
        VERIFY_CONTAINS(text, "read(the fd given in step 1 or an unused one if that was given again)");
        VERIFY_CONTAINS(text, "read(the fd given in step 2)");
    }

    void aCollidingNameTakesNoOthersMethod() {
        using namespace exporting;
        QCOMPARE(identifiers({"setPrice"}, Casing::Snake, "on").front(), "on_set_price");
        const auto both = identifiers({"set price", "setPrice"}, Casing::Snake, "on");
        QVERIFY(both[0] != both[1] && both[0] != "on_set_price");
        QCOMPARE(identifiers({"setPrice", "set price"}, Casing::Snake, "on").front(), both[1]);
    }

    void reportsCoverageAndDisagreement() {
        ExportRequest request = vendingRequest();
        VERIFY_CONTAINS(exportedText("html", request), ">4 of 28<");
        VERIFY_CONTAINS(exportedText("html", request), "mutants, by outputs alone");
        request.suite.tests[0].trace.steps[3].outputs.clear();
        VERIFY_CONTAINS(exportedText("html", request), "The model differs at step 4.");
        request.suite.tests[0].trace.steps[1].input = "gone";
        QCOMPARE(disagreements(request.machine, request.suite.tests).front(), 2U);
    }
};

PATHFRONT_SUITE(ExportTest)

} // namespace pathfront

#include "export_test.moc"
