#include "core/io/files.h"
#include "core/io/tests_file.h"
#include "tests/app/cli/program.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace pathfront::testing {
namespace {

/// A shop that takes any number of orders, of which a model follows two.
std::string shopWith(const std::string& create, const std::string& guard) {
    return "var orders: int\ninput create" + create + "\ninput pay\ninput ship\ninput close\n" +
           "output created(n: int)\noutput paid\noutput shipped\nstate Open initial\nstate Paid\n"
           "state \"Shut down\" final\n"
           "add: Open on create " +
           guard + " / orders++; emit created(orders)\n" +
           "pay: Open -> Paid on pay [orders > 0] / emit paid\n"
           "ship: Paid -> Open on ship / orders--; emit shipped\n"
           "\"shut down\": Open -> \"Shut down\" on close\n";
}

QString boundedShop(const std::string& more = {}) {
    return scratchModel("bounded.efsm", shopWith(" requires orders < 2", "") + more);
}

QString servedModel(const QString& path) {
    return QStringLiteral("'%1' serve '%2'").arg(QStringLiteral(PATHFRONT_CLI), path);
}

Goal goalNamed(const Outcome& outcome, const std::string& name) {
    const TestSuite suite = parseTests(outcome.out.toStdString());
    return suite.goals.at(indexOf(suite.goals, name).value());
}

constexpr const char* kShopGoals = "goal full: orders == 2 && active(Paid) @R1\n"
                                   "goal twice: pay then ship then pay\n"
                                   "goal over: orders > 2\n"
                                   "goal late: \"Shut down\" then ship\n";

} // namespace

class TestRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void aRightSystemPassesAtABoundOnlyIfTheInputRequiresIt() {
        const QString system = servedModel(scratchModel("real.efsm", shopWith("", "")));
        const QString tests = scratchPath("bound.json");
        const auto runWith = [&](const QString& model, const QString& criterion) {
            runCli({"suite", model, "--cover", criterion, "--negative", "-o", tests});
            return runCli({"run", model, tests, "--adapter", system});
        };
        const Outcome guarded = runWith(scratchModel("guarded.efsm", shopWith("", "[orders < 2]")), "boundaries");
        QCOMPARE(guarded.status, 1);
        VERIFY_CONTAINS(guarded.out + guarded.err, "No transition takes create here");
        VERIFY_CONTAINS(guarded.out + guarded.err, "'requires'");
        for (const char* format : {"pytest", "gtest", "qttest", "junit5", "node"}) {
            VERIFY_CONTAINS(runCli({"export", scratchPath("guarded.efsm"), tests, "--format", format}).out,
                            "No transition takes create here");
        }

        // Those tests are broken once the model says that the bound is its own.
        const Outcome stale = runCli({"run", boundedShop(), tests, "--adapter", system});
        VERIFY_CONTAINS(stale.out + stale.err, "it may not be sent, since create requires orders < 2");
        QCOMPARE(runCli({"repair", boundedShop(), tests, "--accept"}).status, 0);
        QCOMPARE(runCli({"run", boundedShop(), tests, "--adapter", system}).status, 0);
        for (const char* criterion : {"transitions", "mutants"}) {
            QCOMPARE(runWith(boundedShop(), criterion).status, 0);
        }
    }

    void simulateAndServeSayWhyAnInputIsNotAllowed() {
        const Outcome third = runCli({"simulate", boundedShop(), "--inputs", "create create create"});
        QCOMPARE(third.status, 2);
        VERIFY_CONTAINS(third.err, "input 3: create requires orders < 2, which does not hold");
        QCOMPARE(runCli({"simulate", boundedShop(), "--inputs", "ship"}).status, 0);
        const QString strict = boundedShop("otherwise unspecified\n");
        VERIFY_CONTAINS(runCli({"simulate", strict, "--inputs", "ship"}).err, "no transition takes ship in Open");

        QProcess server;
        server.start(QStringLiteral(PATHFRONT_CLI), {"serve", strict});
        server.write("{\"input\": \"ship\"}\n{\"input\": \"create\"}\n");
        server.closeWriteChannel();
        const QStringList replies = outcomeOf(server).out.split('\n');
        VERIFY_CONTAINS(replies.at(0), "not allowed: no transition takes ship");
        VERIFY_CONTAINS(replies.at(1), "created");
    }

    void aMutantThatDiffersOnlyWhereNoTestMayGoIsEquivalent() {
        const std::string model =
            "input set(n: int)%1\noutput taken\nstate A initial\nt: A on set [n < 5] / emit taken\n";
        const auto verdictWith = [&](const QString& precondition, const std::string& more) {
            const QString path =
                scratchModel("wider.efsm", QString::fromStdString(model + more).arg(precondition).toStdString());
            return goalNamed(runCli({"suite", path, "--cover", "mutants", "--json"}), "t: n <= 5 instead of n < 5")
                .status;
        };
        QCOMPARE(verdictWith("", ""), GoalStatus::Covered);
        QCOMPARE(verdictWith(" requires n != 5", ""), GoalStatus::Infeasible);
        QCOMPARE(verdictWith("", "otherwise unspecified\n"), GoalStatus::Infeasible);
    }

    void goalsAreMetOrProvedInfeasible() {
        const Outcome outcome = runCli({"suite", boundedShop(kShopGoals), "--cover", "goals", "--json"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(goalNamed(outcome, "full").status, GoalStatus::Covered);
        QCOMPARE(goalNamed(outcome, "twice").status, GoalStatus::Covered);
        QCOMPARE(goalNamed(outcome, "over").reason, "orders > 2 holds neither at the start nor after any step");
        QCOMPARE(goalNamed(outcome, "late").reason, "no sequence of inputs has \"Shut down\", then ship");
    }

    void aGoalsTagIsARequirement() {
        const Outcome outcome = runCli({"suite", boundedShop(kShopGoals), "--cover", "requirements"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "create create pay");
    }

    void aGoalOrAStateIsATarget() {
        const QString model = boundedShop(kShopGoals);
        const QString tests = scratchPath("goals.json");
        const Outcome outcome =
            runCli({"front", model, "--target", "full", "--target", "twice", "--target", "over", "--target", "Paid",
                    "--target", "\"shut down\"", "--evaluations", "5e3", "-o", tests});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.err, "over can never be reached");
        const TestSuite suite = loadTests(tests);
        const auto fewestInputs = [&](const std::string& target) {
            return suite.tests.at(indexOf(suite.tests, target + "-1").value()).trace.steps.size();
        };
        QCOMPARE(fewestInputs("full"), 3U);
        QCOMPARE(fewestInputs("twice"), 5U);
        QCOMPARE(fewestInputs("Paid"), 2U);
        QCOMPARE(fewestInputs("shut down"), 1U);
        const std::string bytes = readFile(tests);
        QCOMPARE(runCli({"repair", model, tests}).status, 0);
        QCOMPARE(readFile(tests), bytes);
        QCOMPARE(runCli({"run", model, tests, "--adapter", servedModel(model)}).status, 0);
        VERIFY_CONTAINS(runCli({"export", model, tests, "--format", "pytest"}).out, "Goal: twice");
        VERIFY_CONTAINS(runCli({"deps", model, "--target", "full"}).out, "(3) add pay ship");
    }

    void otherFormatsSayWhatTheyLeaveOut() {
        const QString model = boundedShop(std::string("otherwise unspecified\n") + kShopGoals);
        const QString notes = runCli({"convert", model, scratchPath("shop.dot")}).err;
        for (const char* note : {"what create requires is left out", "twice is left out", "'otherwise unspecified'"}) {
            VERIFY_CONTAINS(notes, note);
        }
        for (const char* name : {"shop.sm", "shop.json"}) {
            QVERIFY(!runCli({"convert", model, scratchPath(name)}).err.contains("unspecified"));
            runCli({"convert", scratchPath(name), scratchPath("back.efsm")});
            VERIFY_CONTAINS(QString::fromStdString(readFile(scratchPath("back.efsm"))), "\notherwise unspecified\n");
        }
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("message");
        QTest::newRow("output") << "output o requires true" << "only an input can require something";
        QTest::newRow("type") << "input i requires orders" << "what an input requires";
        QTest::newRow("word") << "otherwise ignored" << "expected 'unspecified'";
        QTest::newRow("part") << "goal g: pay then shop" << "unknown transition or state 'shop'; did you mean 'ship'?";
        QTest::newRow("input") << "goal g: create then pay" << "'create' is an input";
        QTest::newRow("condition") << "goal g: orders > 0 then pay" << "not conditions";
        QTest::newRow("name") << "goal pay: true" << "there is already a transition called 'pay'";
    }

    void mistakesAreNamed() {
        QFETCH(const QString, line);
        QFETCH(const QString, message);
        const Outcome outcome = runCli({"check", boundedShop(line.toStdString() + '\n')});
        VERIFY_CONTAINS(outcome.out + outcome.err, message);
    }

    void theWordsStayFreeAsNames() {
        const QString model = scratchModel("words.efsm", "var requires: bool = true\ninput requires requires requires\n"
                                                         "state then initial\ngoal: then on requires\notherwise: then "
                                                         "on requires\ngoal unspecified: then then goal then goal\n");
        QCOMPARE(goalNamed(runCli({"suite", model, "--cover", "goals", "--json"}), "unspecified").status,
                 GoalStatus::Covered);
    }
};

PATHFRONT_SUITE(TestRulesTest)

} // namespace pathfront::testing

#include "test_rules_test.moc"
