#include "core/edit/declarations.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/ui/text/bench.h"
#include "ui/text/source_editor.h"
#include "ui/text/text_view.h"

#include <QClipboard>
#include <QScrollBar>
#include <QToolTip>

namespace pathfront {

struct TextBench : testing::Bench<TextView> {
    using Bench::Bench;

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
        TextBench bench;
        testing::checkProperty(60, [&] {
            auto pieces = *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(kinds));
            const auto merges = [](const std::string& a, const std::string& b) { return a == "\r" && b == "\n"; };
            pieces.erase(std::unique(pieces.begin(), pieces.end(), merges), pieces.end());
            const std::string mark = *rc::gen::element<std::string>("", "\xEF\xBB\xBF");
            const std::string original = mark + joined(pieces, pieces.size());
            bench.load(original);
            for (int step = 0; step < 8; ++step) {
                const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, pieces.size() + 1));
                const auto place = pieces.begin() + static_cast<std::ptrdiff_t>(at);
                bench.goTo(static_cast<std::uint32_t>(mark.size() + joined(pieces, at).size()));
                if (at > 0 && *rc::gen::arbitrary<bool>()) {
                    if (at > 1 && at < pieces.size() && merges(pieces[at - 2], pieces[at])) {
                        pieces[at - 2] = "\r\n";
                    }
                    pieces.erase(place - 1);
                    TextBench::press(Qt::Key_Backspace);
                } else {
                    pieces.insert(place, "#");
                    TextBench::type("#");
                }
                bench.editor->viewport()->repaint();
                RC_ASSERT(bench.text() == mark + joined(pieces, pieces.size()));
            }
            bench.document.undoStack().setIndex(0);
            RC_ASSERT(bench.text() == original);
            RC_ASSERT(bench.editor->code() == ShownText(original).text());
        });
    }

    void cutAndPasteKeepOddCharacters() {
        const std::string source = "machine \"a\xE2\x80\xA8\xC2\xA0z\"\r\nstate A initial\r\n";
        TextBench bench(source);
        TextBench::press(Qt::Key_A, Qt::ControlModifier);
        QApplication::clipboard()->clear();
        TextBench::press(Qt::Key_C, Qt::ControlModifier);
        bench.goToEnd();
        TextBench::press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(bench.text(), source + source);
        QCOMPARE(bench.editor->cursorOffset(), 2 * source.size());
    }

    void aWordIsOneUndoStep() {
        TextBench bench("");
        TextBench::type("state Ready");
        TextBench::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(bench.text(), "state ");
        QCOMPARE(bench.editor->code(), "state ");
    }

    void indentsBlocksWithTheFilesLineEnding() {
        TextBench bench("state A initial\r\n");
        bench.goToEnd();
        TextBench::type("t: A -> A / {\nx = 1\n}");
        QCOMPARE(bench.text(), "state A initial\r\nt: A -> A / {\r\n    x = 1\r\n}");
    }

    void completesFromTheList() {
        TextBench bench;
        bench.goToEnd();
        TextBench::type("t: Pa\n -> I\n on c\n [va\n > cr\n]");
        QVERIFY2(bench.text().ends_with("t: Paid -> Idle on coin [value > credit]"), bench.text().c_str());
    }

    void completesInABlockThatIsStillOpen() {
        TextBench bench;
        bench.goTo(bench.offsetOf("small: Idle") - 1);
        TextBench::type("\nt: Paid -> Idle / {\nem\n ch\n(1)\ncr\n = 0\n}");
        QVERIFY2(bench.has("{\n    emit change(1)\n    credit = 0\n}"), bench.text().c_str());
    }

    void proposesWhatFitsThePlace_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("expected");
        QTest::newRow("keyword") << "re" << "record";
        QTest::newRow("state") << "t: Idle -> " << "Idle Paid";
        QTest::newRow("input") << "t: Idle -> Paid on " << "coin stop";
        QTest::newRow("output") << "t: Idle -> Paid / emit " << "change";
        QTest::newRow("parameter") << "t: Idle -> Paid on coin [v" << "value";
        QTest::newRow("not another input's") << "t: Idle -> Paid on stop [v" << "";
        QTest::newRow("member") << "t: Idle -> Paid [Size." << "small large";
        QTest::newRow("field") << "t: Idle -> Paid [orders[credit].s" << "size shots";
        QTest::newRow("field of a parameter") << "fun f(o: Order) = o.sh" << "shots";
        QTest::newRow("record value") << "var o: Order = Order { " << "size shots";
        QTest::newRow("type") << "input i(a: s" << "string Size";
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
        TextBench bench;
        bench.goToEnd();
        TextBench::type("t: Paid -> Paid on stop / tally = 1");
        bench.goTo(bench.offsetOf("ally"));
        const QPoint at = bench.editor->cursorRect().center();
        QHelpEvent hover(QEvent::ToolTip, at, bench.editor->viewport()->mapToGlobal(at));
        QApplication::sendEvent(bench.editor->viewport(), &hover);
        QVERIFY(QToolTip::text().contains("tally"));
        bench.click("Quick fix");
        QVERIFY(bench.has("var tally: int"));
        QVERIFY(bench.document.machine());
        QCOMPARE(bench.editor->cursorOffset(), bench.offsetOf("ally = 1"));
    }

    void renamesAtTheCursorAndKeepsARefusedName() {
        TextBench bench;
        bench.goTo(bench.offsetOf("credit+="));
        TextBench::press(Qt::Key_F2);
        TextBench::type("orders\n");
        QCOMPARE(bench.text(), testing::kShop);
        TextBench::type("Paid\n");
        QVERIFY(bench.has("emit change(ordersPaid)"));
        QCOMPARE(bench.editor->cursorOffset(), bench.offsetOf("ordersPaid+="));
        QVERIFY(bench.editor->hasFocus());
    }

    void findsAndGoesToADefinition() {
        TextBench bench;
        TextBench::press(Qt::Key_F, Qt::ControlModifier);
        TextBench::type("CREDIT\n");
        QCOMPARE(bench.editor->cursorOffset(), bench.offsetOf("+=value"));
        QCOMPARE(bench.selection.single(), bench.elementAt("pay:"));
        TextBench::press(Qt::Key_Escape);
        TextBench::press(Qt::Key_F12);
        QCOMPARE(bench.selection.single(), bench.elementAt("var   credit"));
        bench.selection.reveal(bench.elementAt("quit"));
        QCOMPARE(bench.editor->cursorOffset(), bench.offsetOf("quit"));
    }

    void keepsItsPlaceAndWaitsWhileHidden() {
        TextBench bench("state A initial\n" + std::string(200, '\n') + "state B\n" + std::string(200, '\n') +
                        "t: A -> B\n");
        bench.goTo(bench.offsetOf("B\n"));
        const int top = bench.editor->verticalScrollBar()->value();
        QVERIFY(top > 100);
        const ElementId state = bench.elementAt("state A");
        bench.document.edit("", [&](Draft& draft) { rename(draft, state, "Start"); });
        QCOMPARE(bench.editor->cursorOffset(), bench.offsetOf("B\n"));
        QCOMPARE(bench.editor->verticalScrollBar()->value(), top);
        bench.view->hide();
        bench.document.undoStack().undo();
        QVERIFY(bench.editor->code().contains("Start"));
        bench.view->show();
        QCOMPARE(bench.editor->code().toStdString(), bench.text());
    }
};

PATHFRONT_SUITE(TextViewTest)

} // namespace pathfront

#include "text_view_test.moc"
