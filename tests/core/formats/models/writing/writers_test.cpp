#include "tests/core/formats/models/formats.h"

#include "tests/support/machines.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QXmlStreamReader>

namespace pathfront::testing {
namespace {

using Writer = WrittenModel (*)(const SyntaxTree&, const Model&);

const std::string kKiosk = R"(efsm 1
enum Size { small, large }
fun half(n: int): int = n / 2
var paid: int = 4
input coin(value: int in 1..9, size: Size)
input unused
output change(amount: int)
state Idle initial
state Done final
big: Idle -> Done on coin [half(value + 1) > 3 && size == Size.large] / emit change(abs(paid)) @R1
small: Idle -> Idle on coin / paid += value
never: Idle -> Done on coin
layout
state Idle at (80, 40)
)";

const std::string kOddNames = "efsm 1\ninput \"<b>go</b>; %date()\"\nstate \"=1+1 \\\"x\\\"\" initial\nstate note\n"
                              "t: \"=1+1 \\\"x\\\"\" -> note on \"<b>go</b>; %date()\"\n";

WrittenModel written(Writer writer, const std::string& text) {
    return writer(SyntaxTree(text), machineOf(text)->model());
}

QString textBy(Writer writer, const std::string& text) {
    return QString::fromStdString(written(writer, text).text);
}

QList<int> remarkedLines(Writer writer) {
    QList<int> lines;
    for (const Remark& remark : written(writer, kKiosk).remarks) {
        lines << remark.line;
    }
    return lines;
}

} // namespace

class WritersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void remarkOnWhatTheFormatCannotHold() {
        QCOMPARE(remarkedLines(writeDot), (QList{2, 3, 6, 10, 12}));
        QCOMPARE(remarkedLines(writeMermaid), (QList{2, 3, 6, 10, 12, 14}));
        QCOMPARE(remarkedLines(writeScxml), (QList{2, 3, 5, 5, 6, 10}));
        QCOMPARE(remarkedLines(writeGraphWalker), (QList{2, 3, 5, 5, 6, 9, 11, 12}));
        QCOMPARE(remarkedLines(writeSmc), (QList{2, 3, 4, 5, 6, 9, 10, 10, 12, 14}));
        QCOMPARE(remarkedLines(writeCsv), (QList{2, 3, 6, 9, 12, 14}));
    }

    void labelsNeedNoDeclarations() {
        const QString text = textBy(writePlantUml, kKiosk);
        QVERIFY(text.contains("[*] --> Idle : / paid = 4\n"));
        QVERIFY(text.contains("Idle --> Done : coin(value: int in 1..9, size: string in {\"small\", \"large\"}) "
                              "[(value + 1) / 2 > 3 && size == \"large\"] / emit change(abs(paid))\n"));
        QVERIFY(text.contains("Done --> [*]\n"));
    }

    void aWalkerIsLeftNoChoice() {
        const QJsonValue model = QJsonDocument::fromJson(textBy(writeGraphWalker, kKiosk).toUtf8())["models"][0];
        const QString guard = "Math.trunc((coin_value + 1) / 2) > 3 && coin_size == \"large\"";
        QCOMPARE(model["edges"][0]["guard"].toString(), guard);
        QCOMPARE(model["edges"][1]["guard"].toString(), "!(" + guard + ")");
        QCOMPARE(model["edges"][0]["requirements"][0].toString(), "R1");
    }

    void positionsAreKept() {
        QVERIFY(textBy(writeDot, kKiosk).contains("\"Idle\" [pos=\"80,-40\"]"));
        QVERIFY(textBy(writeScxml, kKiosk).contains("geometry=\"80;40;"));
        QVERIFY(textBy(writeGraphWalker, kKiosk).contains("\"x\": 80"));
    }

    void textStaysText() {
        QVERIFY(textBy(writeCsv, kOddNames).contains("\"'=1+1 \"\"x\"\"\""));
        QVERIFY(textBy(writeDot, kOddNames).contains("\"=1+1 \\\"x\\\"\" -> \"note\""));
        QVERIFY(textBy(writePlantUml, kOddNames).contains("<U+003C>b>go<U+003C>/b>; <U+0025>date()"));
        QVERIFY(textBy(writeMermaid, kOddNames).contains("#60;b>go#60;/b>#59; %date()"));
        QVERIFY(textBy(writeMermaid, kOddNames).contains("state \"note\" as note_1\n"));
        QCOMPARE(written(writeSmc, kOddNames).remarks.size(), 2U);
        QXmlStreamReader xml(textBy(writeScxml, kOddNames));
        while (!xml.atEnd()) {
            xml.readNext();
        }
        QVERIFY(!xml.hasError());
    }
};

PATHFRONT_SUITE(WritersTest)

} // namespace pathfront::testing

#include "writers_test.moc"
