#include "core/system/model_server.h"
#include "tests/core/system/scripted_run.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace pathfront::testing {

class ShrinkTest : public QObject {
    Q_OBJECT

    static constexpr const char* kRooms = R"(
var kept: int
input walk
input jump
input put(n: int in 0..1000, label: string)
input ask
output tell(n: int)
state A initial
state B
state C
state D
ab: A -> B on walk
bc: B -> C on walk
cd: C -> D on walk
da: D -> A on walk
ad: A -> D on jump
store: A -> A on put / kept = n
answer: D -> D on ask / emit tell(kept)
)";

    static constexpr const char* kTickets = R"(
var last: token
var first: token
var count: int
input issue
input use(t: token)
output ticket(t: token, serial: int)
output good
output bad
output expired
state On initial
state Off
one: On on issue [count == 0] / emit ticket(new first, _); count = 1
more: On on issue [count > 0] / emit ticket(new last, _)
yes: On on use [t == last] / emit good
no: On on use [else] / emit bad
end: On -> Off after 1s / emit expired
)";

private Q_SLOTS:

    void takesAWayThatTheTestNeverWent() {
        ScriptedRun run(kRooms);
        const auto results = run.run(run.served("tell(kept)", "tell(kept + 1)"), {"walk walk walk ask walk"});
        QCOMPARE(shrunkInputs(run, results[0]), "jump ask");
        QVERIFY(!results[0].flaky && !results[0].shrunk->cutShort);
    }

    void keepsTheCauseAndFindsItsBoundary() {
        ScriptedRun run(kRooms);
        const std::string inputs = "jump ask walk put(7, \"x\") put(873, \"some words\") walk walk walk ask";
        const auto results = run.run(run.served("kept = n", "kept = min(n, 255)"), {inputs, inputs});
        QCOMPARE(shrunkInputs(run, results[0]), "put(256, \"\") jump ask");
        QCOMPARE(results[0].shrunk->failure.expected, "tell(256), in state D");
        QCOMPARE(results[1].shrunk->trace, results[0].shrunk->trace);
    }

    void keepsAnInputThatMustBeIgnored() {
        ScriptedRun run(kRooms);
        const auto results = run.run(run.served("ab:", "leak: D -> D on jump / emit tell(0)\nab:"),
                                     {"ask walk jump walk walk ask jump"});
        QCOMPARE(shrunkInputs(run, results[0]), "jump jump");
    }

    void keepsToItsBudget() {
        ScriptedRun run(kRooms);
        run.options.shrinkTrials = 3;
        const auto results = run.run(run.served("kept = n", "kept = min(n, 255)"), {"put(873, \"a\") jump ask"});
        QVERIFY(results[0].shrunk->cutShort);
        QVERIFY(results[0].shrunk->trials <= 3 + 5);
    }

    void tokensAreSentBackAndTimePasses() {
        ScriptedRun run(kTickets);
        const auto results = run.run("tee sent | " + run.served() + " | tee got",
                                     {"issue issue use(#2) use(#1) use(#0) wait(600) wait(600)", "issue"});
        QCOMPARE(summaryOf(results), "2 passed");
        const auto tokensOf = [&](const QString& file) {
            QStringList tokens;
            const QRegularExpression uuid("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
            for (const auto& match : uuid.globalMatch(QString::fromStdString(run.fileText(file)))) {
                tokens << match.captured();
            }
            return tokens;
        };
        const QStringList issued = tokensOf("got");
        const QStringList sent = tokensOf("sent");
        QCOMPARE(QSet(issued.begin(), issued.end()).size(), 3);
        QCOMPARE(sent.size(), 3);
        QCOMPARE(sent.first(2), (QStringList{issued[1], issued[0]}));
        QVERIFY(!issued.contains(sent[2]));
    }

    void aNeverIssuedTokenIsANumberAmongNumbers() {
        ScriptedRun run(kTickets);
        const auto results = run.run(R"(tee sent | while read -r line; do case $line in
            *issue*) echo '{"outputs": [["ticket", 41, null]]}';;
            *use*) echo '{"outputs": ["bad"]}';;
            *) echo '{"outputs": []}';; esac; done)",
                                     {"issue use(#0)"});
        QCOMPARE(summaryOf(results), "1 passed");
        VERIFY_CONTAINS(QString::fromStdString(run.fileText("sent")), "{\"t\": 1000041}");
    }

    void aTokenIsFetchedBeforeAFalseOneIsSent() {
        ScriptedRun run(kTickets);
        const auto results = run.run(R"(while read -r line; do case $line in
            *'"issue"'*) echo '{"outputs": [["ticket", 41, null]]}';;
            *1000041*) echo '{"outputs": ["bad"]}';;
            *) echo '{"outputs": []}';; esac; done)",
                                     {"use(#0)"});
        QCOMPARE(summaryOf(results), "1 passed");
    }

    void tokensAreRenumberedWhenStepsGo() {
        ScriptedRun run(kTickets);
        const auto results = run.run(run.served("/ emit good", "/ emit bad"),
                                     {"issue wait(5) issue issue use(#1) issue use(#3) use(#4)"});
        QCOMPARE(shrunkInputs(run, results[0]), "issue issue use(#2)");
    }

    void aRecordThatLooksLikeATokenIsNone() {
        ScriptedRun run("record R { token: int in 5..9 }\ninput a(r: R)\noutput o(r: R)\nstate S initial\n"
                        "t: S -> S on a / emit o(r)\n");
        QCOMPARE(summaryOf(run.run(run.served(), {"a({token: 7})"})), "1 passed");
        const auto results = run.run(run.served("o(r)\n", "o({token: 5})\n"), {"a({token: 5}) a({token: 7})"});
        QVERIFY(results[0].shrunk);
        QCOMPARE(results[0].shrunk->trace.steps.size(), 1U);
    }

    void waitsShrinkToTheDeadline() {
        ScriptedRun run(kTickets);
        const auto results = run.run(run.served("after 1s", "after 2s"), {"wait(700) issue wait(900)"});
        QCOMPARE(shrunkInputs(run, results[0]), "wait(1000)");
    }

    void aRecordThatLooksUncheckedIsChecked() {
        ScriptedRun run("record Filter { any: bool }\ninput ask\noutput tell(f: Filter)\nstate A initial\n"
                        "t: A on ask / emit tell({any: true})\n");
        QVERIFY(!run.run(run.served(), {"ask"}).front().failure);
        QVERIFY(run.run(run.served("any: true", "any: false"), {"ask"}).front().failure);
    }

    void theServerRefusesWhatTheModelCannotTake() {
        ModelServer server(ScriptedRun(kRooms).machine);
        for (const char* request :
             {"hello", "[]", "{\"input\": \"fly\"}", "{\"input\": \"put\", \"args\": {\"n\": -1}}",
              "{\"input\": \"put\", \"args\": {\"n\": null}}"}) {
            QVERIFY2(server.answer(request).starts_with("{\"error\": "), request);
        }
        QCOMPARE(server.answer("{\"input\": \"jump\"}"), "{\"outputs\": [], \"state\": \"D\"}");
    }
};

PATHFRONT_SUITE(ShrinkTest)

} // namespace pathfront::testing

#include "shrink_test.moc"
