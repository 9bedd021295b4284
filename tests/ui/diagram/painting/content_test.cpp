#include "tests/support/suite.h"
#include "ui/diagram/painting/content.h"
#include "ui/diagram/painting/marks.h"

#include <QTextDocumentFragment>

namespace pathfront {
namespace {

DiagramContent contentWith(const std::string& transition, LabelMode mode = LabelMode::Whole) {
    return readContent(SyntaxTree("efsm 1\nvar pin: int\ninput setup(pin: int, n: int)\nstate A\n" + transition), mode);
}

QString shownText(const DiagramContent& content) {
    QStringList runs;
    for (const TextRun& run : content.transitions.at(0).label.runs) {
        runs.append(run.text.trimmed());
    }
    return runs.join(u' ');
}

QString tipText(const DiagramContent& content) {
    return QTextDocumentFragment::fromHtml(toolTipOf(content, content.transitions.at(0).id)).toPlainText();
}

} // namespace

class DiagramContentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void labelsFollowTheMode() {
        const std::string transition = "t: A -> A on setup [n > 0] / pin += n\n";
        QCOMPARE(shownText(contentWith(transition)), "t setup (pin, n) [n > 0] / store pin; pin += n");
        QCOMPARE(shownText(contentWith(transition, LabelMode::InputsOnly)), "setup");
        QCOMPARE(shownText(contentWith(transition, LabelMode::NamesOnly)), "t");
        QCOMPARE(shownText(contentWith("auto: A -> A [pin > 0]\n", LabelMode::InputsOnly)), "auto");
    }

    void aNameThatRepeatsItsArrowIsLeftToTheToolTip() {
        const std::string transition = "A_go_A_if_pin_above_0: A -> A on go [pin > 0]\n";
        QCOMPARE(shownText(contentWith(transition)), "go [pin > 0]");
        QVERIFY(tipText(contentWith(transition)).contains("A_go_A_if_pin_above_0"));
        QCOMPARE(shownText(contentWith(transition, LabelMode::NamesOnly)), "A_go_A_if_pin_above_0");
        QCOMPARE(shownText(contentWith("A_go_fast: A -> A on go\n")), "A_go_fast go");
    }

    void commentsAreLeftOutButStringsAreNot() {
        const auto content = contentWith("t: A -> A [pin > 0 // why\n && true] / {\n"
                                         "if (pin > 1) { // big\n emit show(\"a//b\")\n pin = 0 } else { pin++ }\n}\n");
        QCOMPARE(content.transitions.at(0).text.guard, "pin > 0 && true");
        QCOMPARE(content.transitions.at(0).text.action,
                 QStringList{"if (pin > 1) { emit show(\"a//b\"); pin = 0 } else { pin++ }"});
    }

    void aLongActionIsShortenedAndWholeInTheToolTip() {
        std::string transition = "t: A -> A / pin = 0";
        for (int i = 1; i <= 40; ++i) {
            transition += "; pin = " + std::to_string(i);
        }
        const auto content = contentWith(transition);
        QVERIFY(shownText(content).endsWith(u'…'));
        QVERIFY(!shownText(content).contains("pin = 40"));
        QVERIFY(tipText(content).contains("pin = 40"));
    }

    void textStaysInsideItsLabel() {
        const std::string word(300, 'w');
        const auto content =
            contentWith(word + ": A -> A on " + word + " [" + word + " && " + word + "] / pin = " + word);
        const Label& label = content.transitions.at(0).label;
        const Typography typography;
        QVERIFY(label.size.width() < 250);
        for (const TextRun& run : label.runs) {
            QVERIFY(run.baseline.x() + typography.width(run.style, run.text) < label.size.width());
            QVERIFY(run.baseline.y() + typography.metrics(run.style).descent() < label.size.height());
        }
    }

    void markupInAToolTipStaysText() {
        QVERIFY(tipText(contentWith("\"<i>%2</i>\": A -> A [pin<b && b>0]\n")).contains("<i>%2</i>"));
        QVERIFY(tipText(contentWith("t: A -> A [pin<b && b>0]\n")).contains("pin<b && b>0"));
    }

    void brokenTextStillHasADiagram() {
        const auto content = contentWith("%%%\nlost: A -> Nowhere\nt: A -> A on setup [n >\n");
        QCOMPARE(content.states.size(), 1U);
        QCOMPARE(content.transitions.size(), 1U);
        QCOMPARE(content.transitions[0].text.input, "setup");
    }

    void repeatedStepsAreListedCompactly() {
        QCOMPARE(compactNumbers(stepNumbers({.path = {7, 8, 7, 7, 7, 8}})[7], 3), "1, 3–5");
        QCOMPARE(compactNumbers(stepNumbers({.path = {7, 7, 8, 7}, .numbers = {2, 2, 2, 5}})[7], 3), "2, 5");
        QCOMPARE(compactNumbers({2, 4, 6, 8, 9}, 3), "2, 4, 6 +2");
    }
};

PATHFRONT_SUITE(DiagramContentTest)

} // namespace pathfront

#include "content_test.moc"
