#include "core/edit/lines.h"
#include "tests/support/suite.h"
#include "tests/ui/window/driver.h"
#include "ui/editor/text/completion.h"

#include <QApplication>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace pathfront {

using testing::Driver;

class TestRulesWindowTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view kQueue = "efsm 1\n"
                                               "var held: int\n"
                                               "input put(n: int in 1..1) requires abs(held) < 2\n"
                                               "input take\n"
                                               "output gives(n: int)\n"
                                               "goal refilled: out then in_ @R1\n"
                                               "state Idle initial\n"
                                               "in_: Idle on put / held += n\n"
                                               "out: Idle on take [held > 0] / held--; emit gives(held)\n";

    static void select(Driver& user, DeclarationKind kind, std::string_view name) {
        user.workspace.selection.reveal(findDeclared(*user.workspace.document.syntax(), kind, name)->id);
    }

    static bool says(const Driver& user, std::string_view line) { return user.text().find(line) != std::string::npos; }

    static void retype(QWidget* field, const QString& text) {
        field->setFocus();
        QTest::keySequence(field, QKeySequence::SelectAll);
        QTest::keyClick(field, Qt::Key_Delete);
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return, Qt::ControlModifier);
    }

private Q_SLOTS:

    void formsEditPreconditionsAndGoals() {
        Driver user;
        user.openText("queue.efsm", kQueue);
        user.press(Qt::CTRL | Qt::Key_1);
        user.click("Otherwise unspecified");
        QVERIFY2(says(user, "efsm 1\notherwise unspecified\n"), user.text().c_str());
        user.click("Otherwise unspecified");
        QCOMPARE(user.text(), kQueue);

        select(user, DeclarationKind::Input, "take");
        retype(user.find<QPlainTextEdit>("Requires"), "(held > 0)");
        QVERIFY2(says(user, "input take requires (held > 0)\n"), user.text().c_str());
        retype(user.find<QPlainTextEdit>("Requires"), "");
        QCOMPARE(user.text(), kQueue);

        select(user, DeclarationKind::Transition, "in_");
        retype(user.find<QWidget>("Name"), "add");
        select(user, DeclarationKind::Goal, "refilled");
        QCOMPARE(user.find<QPlainTextEdit>("Reach")->toPlainText(), "out then add");
        retype(user.find<QPlainTextEdit>("Reach"), "held == 2");
        QVERIFY2(says(user, "goal refilled: held == 2 @R1\n"), user.text().c_str());
    }

    void theSimulatorSaysWhyAnInputIsNotAllowed() {
        Driver user;
        user.openText("queue.efsm", "otherwise unspecified\n" + std::string(kQueue));
        user.press(Qt::CTRL | Qt::Key_2);
        QVERIFY(user.shows("Not allowed: no transition takes take in Idle") && user.shows("out: held > 0 is false"));
        user.click("Send put");
        user.click("Send put");
        QVERIFY(user.shows("Not allowed: put requires abs(held) < 2"));
        QVERIFY(!user.find<QPushButton>("Send put")->isEnabled());
    }

    void aGoalIsATarget() {
        Driver user;
        user.openText("queue.efsm", kQueue);
        auto* targets = user.find<QComboBox>("Target");
        QTest::keyClick(targets, Qt::Key_End);
        QCOMPARE(targets->currentText(), "State Idle");
        QTest::keyClick(targets, Qt::Key_Up);
        QCOMPARE(targets->currentText(), "Goal refilled");
        user.runBriefly();
        const FoundFront found = user.workspace.search.foundFor(targets->currentIndex() - 1);
        QCOMPARE(found.targetName(), "refilled");
        QCOMPARE(found.front->points.at(0).stimuli.size(), 3U);
        user.clickPoint(0);
        user.click("Pick");
        QCOMPARE(user.workspace.suite.picks().at(0).test.target, "refilled");
    }

    void completionKnowsTheWords() {
        const SyntaxTree tree{std::string(kQueue)};
        const auto offers = [&](std::string_view before, const std::string& word) {
            return std::ranges::count(completionsAfter(tree, before).items, word, &Completion::text) == 1;
        };
        QVERIFY(offers("go", "goal") && offers("otherwise ", "unspecified") && offers("input x(a: int) ", "requires"));
        QVERIFY(offers("input x(a: int) requires ", "a") && offers("input x requires ", "held"));
        QVERIFY(offers("goal g: ", "active") && offers("goal g: out ", "then") && offers("goal g: out then ", "Idle"));
        QVERIFY(!offers("goal g: held ", "then") && !offers("output x ", "requires"));
    }
};

PATHFRONT_SUITE(TestRulesWindowTest)

} // namespace pathfront

#include "test_rules_test.moc"
