#include "core/edit/lines.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "ui/editor/text/completion.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTreeView>

namespace pathfront {

using testing::Driver;

class RealSystemWindowTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view kPortal = "efsm 1\n"
                                                "var ticket: token\n"
                                                "var seen: list<int, 4>\n"
                                                "input signIn\n"
                                                "input get(t: token, page: int in 1..3)\n"
                                                "input disable\n"
                                                "output welcome(t: token)\n"
                                                "invariant few: len(seen) <= 1\n"
                                                "invariant fits: len(seen) <= 4\n"
                                                "state Login initial\nstate Home\nstate Banned final\n"
                                                "ok: Login -> Home on signIn / emit welcome(new ticket)\n"
                                                "fetch: Home on get [t == ticket] / push(seen, page)\n"
                                                "stale: Home on get [else]\n"
                                                "idle: Home -> Login after 15min\n"
                                                "ban: Login, Home -> Banned on disable\n";

    static ElementId idOf(const Driver& user, std::string_view name,
                          DeclarationKind kind = DeclarationKind::Transition) {
        return findDeclared(*user.workspace.document.syntax(), kind, name)->id;
    }

    static bool says(const Driver& user, std::string_view line) { return user.text().find(line) != std::string::npos; }

    static void retype(QWidget* field, const QString& text) {
        field->setFocus();
        QTest::keySequence(field, QKeySequence::SelectAll);
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return, Qt::ControlModifier);
    }

    static void drag(Driver& user, QPointF from, QPointF to) {
        auto* view = user.find<DiagramView>();
        const auto place = [&](QPointF point) {
            return view->mapTo(&user.window, view->camera().toView(point).toPoint());
        };
        QTest::mousePress(user.window.windowHandle(), Qt::LeftButton, {}, place(from));
        QTest::mouseMove(user.window.windowHandle(), place((from + to) / 2));
        QTest::mouseMove(user.window.windowHandle(), place(to));
        QTest::mouseRelease(user.window.windowHandle(), Qt::LeftButton, {}, place(to));
    }

private Q_SLOTS:

    void eachDeclarationIsDrawnOnceAndCanBeRedrawn() {
        Driver user;
        user.openText("portal.efsm", kPortal);
        const auto diagram = [&] { return user.find<DiagramView>()->diagram(); };
        const auto edge = [&](const char* name) {
            return diagram()->edges()[diagram()->content().transitionIndex.at(idOf(user, name))];
        };
        const auto state = [&](const char* name) {
            return diagram()->boxOf(idOf(user, name, DeclarationKind::State))->center();
        };
        QCOMPARE(diagram()->edges().size(), 5U);
        QVERIFY(diagram()->content().transition(idOf(user, "idle"))->label.clock);
        QCOMPARE(diagram()->content().transition(idOf(user, "ban"))->text.sources, "from Login, Home");

        user.clickTransition("ban");
        drag(user, edge("ban").tip, state("Login"));
        QVERIFY2(says(user, "ban: Login, Home -> Login on disable"), user.text().c_str());
        user.clickTransition("stale");
        drag(user, edge("stale").tip, state("Banned"));
        QVERIFY2(says(user, "stale: Home -> Banned on get [else]"), user.text().c_str());

        user.clickTransition("fetch");
        user.press(Qt::Key_Return);
        QTest::keyClicks(QApplication::focusWidget(), "after 30s");
        user.press(Qt::Key_Return);
        QVERIFY2(says(user, "fetch: Home after 30s\n"), user.text().c_str());
    }

    void theInspectorEditsSourcesTriggerAndElse() {
        Driver user;
        user.openText("portal.efsm", kPortal);
        user.press(Qt::CTRL | Qt::Key_1);
        user.clickTransition("idle");
        retype(user.find<QPlainTextEdit>("After"), "90 s");
        user.click("Else");
        user.click("Several states");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Down);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QVERIFY2(says(user, "idle: Home, Login -> Login after 90 s [else]\n"), user.text().c_str());
        QCOMPARE(user.find<QComboBox>("From")->currentText(), "Home, Login");

        QTest::keyClick(user.find<QComboBox>("To"), Qt::Key_End);
        QTest::keyClick(user.find<QComboBox>("From"), Qt::Key_Up);
        retype(user.find<QComboBox>("Input"), "disable");
        QVERIFY2(says(user, "idle: * on disable [else]\n"), user.text().c_str());
        QCOMPARE(user.find<QPlainTextEdit>("After")->toPlainText(), "");
    }

    void theWindowEditsShowsAndKeepsAwayFromDeadlines() {
        Driver user;
        user.openText("lease.efsm", "efsm 1\nvar due: int\ninput take\ninput ask\noutput held\n"
                                    "state Free initial\nstate Held\ntake: Free -> Held on take / due = now + 1s\n"
                                    "ask: Held on ask [now < due] / emit held\nlose: Held -> Free after 1h\n");
        user.press(Qt::CTRL | Qt::Key_1);
        user.clickTransition("lose");
        retype(user.find<QPlainTextEdit>("Within"), "due - now + 2s");
        QVERIFY2(says(user, "lose: Held -> Free within due - now + 2s\n"), user.text().c_str());
        QCOMPARE(user.find<QPlainTextEdit>("After")->toPlainText(), "");

        user.press(Qt::CTRL | Qt::Key_2);
        user.click("Send take");
        QVERIFY(user.shows("now < due changes in 1s\nlose within 3s"));
        user.click("To Just Before");
        user.click("Fire Early");
        QVERIFY(user.shows("In Free") && user.shows("Clock: 999ms in all"));

        user.press(Qt::CTRL | Qt::Key_4);
        retype(user.find<QSpinBox>("Margin"), "50");
        QCOMPARE(user.workspace.assessment.margin(), 50);
    }

    void theSimulatorKeepsTimeAndNamesTokens() {
        Driver user;
        user.openText("portal.efsm", kPortal);
        user.press(Qt::CTRL | Qt::Key_2);
        QCOMPARE(user.column("Variables", 0), QStringList({"ticket", "seen"}));
        retype(user.find<QLineEdit>("Time to wait"), "90s");
        user.click("Send signIn");
        user.click("To Just Before");
        QVERIFY(user.shows("In Home") && user.shows("idle in 1ms"));
        user.click("Send get");
        QVERIFY(user.shows("14min 59s 999ms in this state"));
        QVERIFY(user.shows("Model fault: a breach of the invariant few by fetch"));
        QCOMPARE(user.column("Variables", 1), QStringList({"#1", "[1]"}));
        user.click("To the Deadline");
        QVERIFY(user.shows("Clock: 0s in this state, 16min 30s in all"));
        user.click("Send signIn");

        auto* token = user.find<QComboBox>("t");
        QCOMPARE(token->currentText(), "#2 (ticket)");
        QTest::keyClick(token, Qt::Key_Up);
        QCOMPARE(token->currentText(), "#1 (no longer held)");
        user.click("Send get");
        QCOMPARE(user.column("Steps", 1), QStringList({"wait 90s", "signIn", "wait 899999ms", "get(#1, 1)", "wait 1ms",
                                                       "signIn", "get(#1, 1)"}));
        QCOMPARE(user.column("Steps", 2),
                 QStringList({"time passes", "ok", "time passes", "fetch", "idle", "ok", "stale"}));
        user.click("Send disable");
        QCOMPARE(user.workspace.highlight.path().back(), idOf(user, "ban"));
    }

    void aBrokenInvariantIsMarkedAndOpensInTheSimulator() {
        Driver user;
        user.openText("portal.efsm", kPortal);
        Driver::waitUntil([&] { return !user.workspace.deep.isBusy(); });
        user.workspace.selection.reveal(idOf(user, "few", DeclarationKind::Invariant));
        QCOMPARE(user.find<QTreeView>("Outline")->currentIndex().data(Qt::UserRole).toString(), "broken");
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_M);
        user.clickRow("Problems", 0);
        QTest::keyClick(user.find<QTreeView>("Problems"), Qt::Key_Return);
        QVERIFY(user.shows("Model fault: a breach of the invariant few by fetch"));

        user.workspace.selection.reveal(idOf(user, "few", DeclarationKind::Invariant));
        user.press(Qt::CTRL | Qt::Key_1);
        QVERIFY(user.shows("Broken:"));
        retype(user.find<QPlainTextEdit>("Condition"), "len(seen) <= 4");
        QVERIFY(says(user, "invariant few: len(seen) <= 4\n") && !user.shows("Broken:"));
        Driver::waitUntil([&] { return user.shows("Proved:"); });
    }

    void eachSourceIsATargetWithItsOwnFront() {
        Driver user;
        user.openText("portal.efsm", kPortal);
        auto* targets = user.find<QComboBox>("Target");
        QCOMPARE(targets->count(), 10);
        user.clickTransition("ban");
        QVERIFY(targets->currentText().startsWith("ban@Login"));
        QTest::keyClick(targets, Qt::Key_Down);
        QVERIFY(targets->currentText().startsWith("ban@Home"));
        user.runBriefly();
        const std::vector<Transition>& transitions = user.workspace.document.machine()->model().transitions;
        QVERIFY(user.workspace.search.found(transitions[*indexOf(transitions, "ban@Home")]).hasPoints());
        QVERIFY(!user.workspace.search.found(transitions[*indexOf(transitions, "ban@Login")]).hasPoints());
        QCOMPARE(std::ranges::count(user.workspace.highlight.path(), 0U), 0);
    }

    void aPathTakesTheSourceThatItIsIn() {
        Driver user;
        user.openText("portal.efsm", kPortal);
        user.press(Qt::CTRL | Qt::Key_5);
        user.clickTransition("ok");
        QCOMPARE(user.column("Next transitions", 1), QStringList({"get", "get", "after 15min", "disable"}));
        user.clickTransition("ban");
        QCOMPARE(user.find<QLineEdit>("Path")->text(), "ok,\"ban@Home\"");
    }

    void completionKnowsWhereEachWordBelongs() {
        const SyntaxTree tree{std::string(kPortal)};
        const auto offers = [&](std::string_view before) {
            QStringList words;
            for (const Completion& item : completionsAfter(tree, before).items) {
                words << QString::fromStdString(item.text);
            }
            return words.join(u' ');
        };
        QCOMPARE(offers("t: Login, H"), "Home");
        QCOMPARE(offers("t: Login, Home "), "on after within");
        QCOMPARE(offers("t: * on d"), "disable");
        QCOMPARE(offers("t: Home -> Login after 5m"), "5ms 5min");
        QCOMPARE(offers("t: Home on get [el"), "else");
        QCOMPARE(offers("t: Home on get / emit welcome(ne"), "new");
        QCOMPARE(offers("t: Home on get / seen."), "push pop remove indexOf slice");
        QCOMPARE(offers("invariant x: ti"), "ticket");
        QCOMPARE(offers("var x: list<to"), "token");
        QCOMPARE(offers("output o(fd: reu"), "reusable");
        QCOMPARE(offers("output o(fd: reusable to"), "token");
    }
};

PATHFRONT_SUITE(RealSystemWindowTest)

} // namespace pathfront

#include "real_systems_test.moc"
