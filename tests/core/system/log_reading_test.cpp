#include "core/system/logs/log_judge.h"
#include "core/system/logs/log_reports.h"
#include "core/system/logs/time_stamp.h"
#include "tests/support/machines.h"
#include "tests/support/refusal.h"
#include "tests/support/suite.h"

#include <QDateTime>
#include <QStringEncoder>

#include <random>

namespace pathfront::testing {

class LogReadingTest : public QObject {
    Q_OBJECT

    const MachineRef machine_ = machineOf(R"(efsm 1
enum Size { small, large }
record Cup { size: Size, shots: int in 1..2 }
var last: token
input pay(cents: int in 1..5, card: bool)
input order(c: Cup)
input say(text: string in {"hi"})
input sum(ns: list<int, 3>)
input price(of: map<Size, real, 2>)
input show(id: token)
input "press start"
output paid(cents: int, card: bool)
output made(c: Cup, id: token)
output said(text: string)
output summed(ns: list<int, 3>)
output prices(of: map<Size, real, 2>)
output known(is: bool)
output "all done"
state S initial
p: S on pay / emit paid(cents, card)
o: S on order / emit made(c, new last)
t: S on say / emit said(text)
u: S on sum / emit summed(ns)
r: S on price / emit prices(of)
k: S on show / emit known(id == last)
b: S on "press start" / emit "all done"
)");

    QString verdictOn(const QByteArray& log) const {
        return QString::fromStdString(verdictOf(judgeLog(machine_, log.toStdString())));
    }

private Q_SLOTS:

    // Each log has `7` once among its outputs, so that it can also be made wrong.
    void readsEachForm_data() {
        QTest::addColumn<QByteArray>("log");
        const auto json = [](const char* name, const char* log) { QTest::newRow(name) << QByteArray(log); };
        const auto csv = [](const char* rows) { QTest::newRow(rows) << "input,args,outputs\n" + QByteArray(rows); };
        json(
            "by name",
            R"({"input": "pay", "args": {"card": true, "cents": 7, "ip": 1}, "outputs": [{"name": "paid", "args": {"card": true, "cents": 7}}]})");
        json("by position", R"({"input": "pay", "args": [7.0, false], "outputs": [["paid", 7, false]]})");
        json(
            "other keys",
            R"({"level": "info", "event": "request", "INPUT": "Pay", "Args": [7, true], "Outputs": [{"name": "paid", "args": [7, true]}]})");
        json("sole argument", R"({"input": "say", "args": "é7", "outputs": {"name": "said", "args": ["\u00e97"]}})");
        json("a list of lines",
             "[\n{\"input\": \"say\", \"args\": [\"7\"]},\n# a note\n\n{\"event\": [\"said\", \"7\"]}\n]");
        json(
            "maps",
            R"({"input": "price", "args": [{"large": 7, "small": 1}], "outputs": [["prices", {"small": 1, "large": 7}]]})");
        json("title and semicolons",
             "\xEF\xBB\xBFOur log;;\r\n\r\nOutputs;Note;INPUT;args\r\n;;;\r\npaid(7, true);x;pay;7, TRUE\r\n"
             "Outputs;Note;INPUT;args\r\n");
        json("tabs and returns", "input\targs\toutputs\rsay\t7, or so\tsaid(\"7, or so\")\r");
        json("two lines in a cell", "note,input,args,outputs\n\"a\nb\",say,007,said(007)\n,press start,,all done");
        csv(R"x(pay,"7, true","paid(7, true)")x");
        csv(R"x(pay,"card=yes, cents=7","paid(card: true, cents: 7)")x");
        csv(R"x(pay,"[7, true]","[{""name"": ""paid"", ""args"": [7, true]}]")x");
        csv(R"x(pay,"{'cents': 7, 'card': True}","[['paid', 7, True]]")x");
        csv(R"x("pay(7ms, false)",,"paid(7, false)")x");
        csv(R"x(order,"{size: Size.large, shots: 7}","made({shots: 7, size: large}, 3f2a-9)")x");
        csv(R"x(order,"{c: {size: LARGE, shots: 7}}","made({size: large, shots: 7}, 1)")x");
        csv(R"x(sum,"[1, 7]","summed([1, 7])")x");
        csv(R"x(sum,"[[7]]","summed([7])")x");
        csv("order,\"{size: small, shots: 1}\",\"made({size: small, shots: 1}, 12)\"\nshow,12,known(true)\n"
            "show,012,known(false)\nsum,[],summed([])\nsay,7,\n,,said(7)");
    }

    void readsEachForm() {
        QFETCH(QByteArray, log);
        QCOMPARE(verdictOn(log), "passed: the model allows every line");
        log[log.lastIndexOf('7')] = '8';
        VERIFY_CONTAINS(verdictOn(log), "failed");
    }

    void bytesMayComeInAnyPiecesAndEncoding() {
        const QString text =
            QStringLiteral("input,args,outputs\r\nsay,\U0001F375,said(\U0001F375)\r\n\r\nsay,a,said(b)");
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const std::string bytes =
                QByteArray(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text)).toStdString();
            LogJudge judge(machine_, {});
            for (std::size_t i = 0; judge.take(std::string_view(bytes).substr(i, 1)); ++i) {
            }
            QCOMPARE(verdictOf(judge.result()), "failed: the model does not allow line 4");
            QCOMPARE(judge.result().compared, 1);
        }
    }

    void aBadLineGetsItsNumberAndCause_data() {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("message");
        const auto json = [](const QByteArray& line, const char* cause) {
            QTest::newRow(cause) << "{\"reset\": true}\n\n" + line << QStringLiteral("line 3: ") + cause;
        };
        const auto other = [](const QByteArray& log, const char* message) { QTest::newRow(message) << log << message; };
        json(R"({"input": "pay", "args": [1)", "not valid JSON");
        json("{", "each step must be on one line");
        json("[1]", "a line should look like");
        json(R"({"inptu": "pay"})", "the line has no input");
        json(R"({"input": "pya"})", "the model has no input 'pya'");
        json(R"({"input": 3})", "the input must be a name, not 3");
        json(R"({"input": "say", "Input": "pay"})", R"("Input" is given twice)");
        json(R"({"input": "pay", "args": [1]})", "pay(cents, card) takes 2 arguments, not 1");
        json(R"({"input": "pay", "args": {"cents": 1}})", "pay needs a value for 'card'");
        json(R"({"input": "pay", "args": ["1", true]})", R"(pay.cents must be an int, not "1")");
        json(R"({"input": "pay", "args": [1.5, true]})", "pay.cents must be an int, not 1.5");
        json(R"({"input": "pay", "args": [99999999999999999999, true]})", "pay.cents must be an int, not 1e+20");
        json(R"({"input": "sum", "args": [[1, null]]})", "sum.ns[1] must be an int, not null");
        json(R"({"input": "order", "args": [{"size": "huge", "shots": 1}]})",
             "order.c.size must be one of small, large");
        json(R"({"input": "wait", "args": [-1]})", "wait needs 'ms'");
        json(R"({"reset": true, "time": "17/05/2024"})", "the time must be a number of ms");
        json(R"({"reset": "yes"})", "reset must be true or false");
        json(R"({"outputs": [3]})", "an output should look like");
        json("{\"input\": \"say\", \"args\": \"\xE9\"}", "this is not UTF-8 text");
        json(R"({"a": )" + QByteArray(300, '['), "lists and objects are nested more than 200 deep");
        json("{\"case\": \"" + QByteArray(1001, 'a') + "\"}", "the name of the case has more than 1000 bytes");
        json(QByteArray(kLongestLogLine + 1, 'x'), "the line is longer than the limit of 4 MiB");
        other("\nsome words\nand more", "line 2: expected JSON such as");
        other("\x1f\x8b\x08", "line 1: the log is compressed");
        other("input,args,Args", "line 1: two columns have the heading 'Args'");
        other("input,args\nsay,\"a\nb\"\npay,1,true", "line 4: this row has more cells than there are headings");
        other("input,args\nsay,a\nsay,\"a\nsay,b\n", "line 3: a quote in this row is never closed");
        other("input,args,outputs\nsay,a,said(a", "line 2: expected ',' or ')' at character 7 of said(a");
        other("input,args\nsum," + QByteArray(300, '['), "line 2: lists and objects are nested more than 200 deep");
    }

    void aBadLineGetsItsNumberAndCause() {
        QFETCH(const QByteArray, log);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(verdictOn(log), qPrintable("unreadable: " + message));
    }

    void stampsAreThoseOfQt() {
        std::mt19937_64 random(1);
        for (int i = 0; i < 300; ++i) {
            const auto stamp = static_cast<qint64>(random() % 4'000'000'000'000);
            const int offset = (static_cast<int>(random() % 97) - 48) * 900;
            const QString text =
                QDateTime::fromMSecsSinceEpoch(stamp).toOffsetFromUtc(offset).toString(Qt::ISODateWithMs);
            QCOMPARE(stampIn(text.toStdString()), stamp);
        }
        for (const char* text :
             {"1970-01-02 00:00:01,0029", "19700102T010001.002+0100", "1970-01-02T00:00:01.002 UTC", "86401002.9"}) {
            QCOMPARE(stampIn(text), 86'401'002);
        }
        for (const char* text :
             {"2023-02-29T00:00", "2024-05-17", "2024-05-17T25:00", "09:30:00", "1,5", "nan", "1e18", ""}) {
            QVERIFY2(!stampIn(text), text);
        }
    }
};

PATHFRONT_SUITE(LogReadingTest)

} // namespace pathfront::testing

#include "log_reading_test.moc"
