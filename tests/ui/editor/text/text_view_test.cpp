#include "core/edit/declarations.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/ui/editor/text/view_fixture.h"
#include "ui/editor/text/highlighting.h"
#include "ui/editor/text/source_editor.h"
#include "ui/editor/text/text_view.h"

#include <QClipboard>
#include <QScrollBar>
#include <QToolTip>

namespace pathfront {

struct TextFixture : testing::ViewFixture<TextView> {
    using ViewFixture::ViewFixture;

    void goTo(std::uint32_t offset) const { editor->select({offset, offset}); }

    void goToEnd() const { goTo(static_cast<std::uint32_t>(text().size())); }

    SourceEditor* editor = find<SourceEditor>("Model text");
};

namespace {

std::string joined(const std::vector<std::string>& pieces, std::size_t count) {
    return std::accumulate(pieces.begin(), pieces.begin() + static_cast<std::ptrdiff_t>(count), std::string());
}

} // namespace

class TextViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void untouchedBytesNeverChange() {
        // Each is one character on screen, whatever stands beside it.
        const std::vector<std::string> kinds = {"a",
                                                " ",
                                                "\r\n",
                                                "\n",
                                                "\r",
                                                "\xC2\xA0",
                                                "\xE2\x80\xA8",
                                                "\xE2\x80\xA9",
                                                "\xFF",
                                                "\xE2",
                                                "\xF0\x9F\x98\x80",
                                                "\xEF\xB7\x90",
                                                "\xEF\xBF\xBC",
                                                "\xC3\xA9",
                                                std::string(1, '\0'),
                                                "\t"};
        TextFixture fixture;
        testing::checkProperty(60, [&] {
            auto pieces = *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(kinds));
            const auto merges = [](const std::string& a, const std::string& b) { return a == "\r" && b == "\n"; };
            pieces.erase(std::unique(pieces.begin(), pieces.end(), merges), pieces.end());
            const std::string mark = *rc::gen::element<std::string>("", "\xEF\xBB\xBF");
            const std::string original = mark + joined(pieces, pieces.size());
            fixture.load(original);
            for (int step = 0; step < 8; ++step) {
                const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, pieces.size() + 1));
                const auto place = pieces.begin() + static_cast<std::ptrdiff_t>(at);
                fixture.goTo(static_cast<std::uint32_t>(mark.size() + joined(pieces, at).size()));
                if (at > 0 && *rc::gen::arbitrary<bool>()) {
                    if (at > 1 && at < pieces.size() && merges(pieces[at - 2], pieces[at])) {
                        pieces[at - 2] = "\r\n";
                    }
                    pieces.erase(place - 1);
                    TextFixture::press(Qt::Key_Backspace);
                } else {
                    pieces.insert(place, "#");
                    TextFixture::type("#");
                }
                fixture.editor->viewport()->repaint();
                RC_ASSERT(fixture.text() == mark + joined(pieces, pieces.size()));
            }
            fixture.document.undo(fixture.document.undoStack().index());
            RC_ASSERT(fixture.text() == original);
            RC_ASSERT(fixture.editor->code() == ShownText(original).text());
        });
    }

    void cutAndPasteKeepOddCharacters() {
        const std::string source = "machine \"a\xE2\x80\xA8\xC2\xA0z\"\r\nstate A initial\r\n";
        TextFixture fixture(source);
        TextFixture::press(Qt::Key_A, Qt::ControlModifier);
        QApplication::clipboard()->clear();
        TextFixture::press(Qt::Key_C, Qt::ControlModifier);
        fixture.goToEnd();
        TextFixture::press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(fixture.text(), source + source);
        QCOMPARE(fixture.editor->cursorOffset(), 2 * source.size());
    }

    void aWordIsOneUndoStep() {
        TextFixture fixture("");
        TextFixture::type("state Ready");
        TextFixture::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(fixture.text(), "state ");
        QCOMPARE(fixture.editor->code(), "state ");
    }

    void indentsBlocksWithTheFilesLineEnding() {
        TextFixture fixture("state A initial\r\n");
        fixture.goToEnd();
        TextFixture::type("t: A -> A / {\nx = 1\n}");
        QCOMPARE(fixture.text(), "state A initial\r\nt: A -> A / {\r\n    x = 1\r\n}");
    }

    void completesFromTheList() {
        TextFixture fixture;
        fixture.goToEnd();
        TextFixture::type("t: Pa\n -> I\n on c\n [va\n > cr\n]");
        QVERIFY2(fixture.text().ends_with("t: Paid -> Idle on coin [value > credit]"), fixture.text().c_str());
    }

    void completesInABlockThatIsStillOpen() {
        TextFixture fixture;
        fixture.goTo(fixture.offsetOf("small: Idle") - 1);
        TextFixture::type("\nt: Paid -> Idle / {\nem\n ch\n(1)\ncr\n = 0\n}");
        QVERIFY2(fixture.has("{\n    emit change(1)\n    credit = 0\n}"), fixture.text().c_str());
    }

    void completesAndIndentsAStatechart() {
        TextFixture fixture("event tick\nstate Off initial\n");
        fixture.goToEnd();
        TextFixture::type("state On {\nen\n / ra\n \n\nreg\n R {\nstate A ini\n\n}\n}\nt: On -> hi\n On\nu: On -> Off "
                          "wh\n [ac\n(Of\n)]");
        QCOMPARE(QString::fromStdString(fixture.text()),
                 "event tick\nstate Off initial\nstate On {\n    entry / raise tick\n    region R {\n        state A "
                 "initial\n"
                 "    }\n}\nt: On -> history On\nu: On -> Off when done [active(Off)]");
        fixture.goTo(fixture.offsetOf("raise"));
        TextFixture::press(Qt::Key_Right);
        QCOMPARE(fixture.selection.single(), fixture.elementAt("state On"));
    }

    void coloursTheWordsOfStatechartsOnlyWhereTheyAreThat() {
        const auto coloured = [](const QString& line) {
            QStringList words;
            for (const auto& range : highlightLine(line, QPalette())) {
                words << line.mid(range.start, range.length);
            }
            return words.join(u' ');
        };
        QCOMPARE(coloured("region R { state A choice { entry / raise e } }"), "region R state A choice entry raise");
        QCOMPARE(coloured("t: A -> local deep history B when done [active(C)]"),
                 "t local deep history when done active");
        QCOMPARE(coloured("t: region -> history on entry [done] / exit = raise"), "t on");
    }

    void proposesWhatFitsThePlace_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("expected");
        QTest::newRow("keyword") << "re" << "record";
        QTest::newRow("state") << "t: Idle -> " << "Idle Paid";
        QTest::newRow("input") << "t: Idle -> Paid on " << "coin stop";
        QTest::newRow("output") << "t: Idle -> Paid / emit " << "change";
        QTest::newRow("parameter") << "t: Idle -> Paid on coin [v" << "value values";
        QTest::newRow("not another input's") << "t: Idle -> Paid on stop [v" << "values";
        QTest::newRow("member") << "t: Idle -> Paid [Size." << "small large";
        QTest::newRow("field") << "t: Idle -> Paid [orders[credit].s" << "size shots";
        QTest::newRow("field of a parameter") << "fun f(o: Order) = o.sh" << "shots";
        QTest::newRow("record value") << "var o: Order = Order { " << "size shots";
        QTest::newRow("type") << "input i(a: s" << "string Size";
        QTest::newRow("local")
            << "t: Idle -> Paid / { let zip = 1; if (true) { let zap = 2 }; for zed in 0..1 { credit = z" << "zip zed";
        QTest::newRow("after its loop") << "t: Idle -> Paid / for zed in 0..1 { }; credit = z" << "";
        QTest::newRow("field of a loop's name") << "proc p() { for o in orders { credit = o.sh" << "shots";
        QTest::newRow("in a quantifier") << "proc p(zip: int) { if (any(zed in orders: z" << "zed zip";
        QTest::newRow("new name") << "var c" << "";
        QTest::newRow("comment") << "t: Idle -> Paid // on c" << "";
    }

    void proposesWhatFitsThePlace() {
        QFETCH(QString, before);
        QStringList texts;
        for (const auto& item : completionsAfter(SyntaxTree(std::string(testing::kShop)), before.toStdString()).items) {
            texts << toQString(item.text);
        }
        QTEST(texts.join(u' '), "expected");
    }

    void explainsAndDeclaresAnUnknownName() {
        TextFixture fixture;
        fixture.goToEnd();
        TextFixture::type("t: Paid -> Paid on stop / tally = 1");
        fixture.goTo(fixture.offsetOf("ally"));
        const QPoint at = fixture.editor->cursorRect().center();
        QHelpEvent hover(QEvent::ToolTip, at, fixture.editor->viewport()->mapToGlobal(at));
        QApplication::sendEvent(fixture.editor->viewport(), &hover);
        QVERIFY(QToolTip::text().contains("tally"));
        fixture.click("Quick fix");
        QVERIFY(fixture.has("var tally: int"));
        QVERIFY(fixture.document.machine());
        QCOMPARE(fixture.editor->cursorOffset(), fixture.offsetOf("ally = 1"));
    }

    void renamesAtTheCursorAndKeepsARefusedName() {
        TextFixture fixture;
        fixture.goTo(fixture.offsetOf("credit+="));
        TextFixture::press(Qt::Key_F2);
        TextFixture::type("orders\n");
        QCOMPARE(fixture.text(), testing::kShop);
        TextFixture::type("Paid\n");
        QVERIFY(fixture.has("emit change(ordersPaid)"));
        QCOMPARE(fixture.editor->cursorOffset(), fixture.offsetOf("ordersPaid+="));
        QVERIFY(fixture.editor->hasFocus());
    }

    void findsAndGoesToADefinition() {
        TextFixture fixture;
        TextFixture::press(Qt::Key_F, Qt::ControlModifier);
        TextFixture::type("CREDIT\n");
        QCOMPARE(fixture.editor->cursorOffset(), fixture.offsetOf("+=value"));
        QCOMPARE(fixture.selection.single(), fixture.elementAt("pay:"));
        TextFixture::press(Qt::Key_Escape);
        TextFixture::press(Qt::Key_F12);
        QCOMPARE(fixture.selection.single(), fixture.elementAt("var   credit"));
        fixture.selection.reveal(fixture.elementAt("quit"));
        QCOMPARE(fixture.editor->cursorOffset(), fixture.offsetOf("quit"));
    }

    void keepsItsPlaceAndWaitsWhileHidden() {
        TextFixture fixture("state A initial\n" + std::string(200, '\n') + "state B\n" + std::string(200, '\n') +
                            "t: A -> B\n");
        fixture.goTo(fixture.offsetOf("B\n"));
        const int top = fixture.editor->verticalScrollBar()->value();
        QVERIFY(top > 100);
        const ElementId state = fixture.elementAt("state A");
        fixture.document.edit("", [&](Draft& draft) { rename(draft, state, "Start"); });
        QCOMPARE(fixture.editor->cursorOffset(), fixture.offsetOf("B\n"));
        QCOMPARE(fixture.editor->verticalScrollBar()->value(), top);
        fixture.view->hide();
        fixture.document.undo();
        QVERIFY(fixture.editor->code().contains("Start"));
        fixture.view->show();
        QCOMPARE(fixture.editor->code().toStdString(), fixture.text());
    }
};

PATHFRONT_SUITE(TextViewTest)

} // namespace pathfront

#include "text_view_test.moc"
