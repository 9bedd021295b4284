#include "tests/support/suite.h"
#include "tests/ui/monkey/monkey.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTest>

namespace pathfront::testing {

class MonkeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void randomUseLosesNothing() {
        constexpr int kUsualActions = 5000;
        const int actions = qEnvironmentVariable("PATHFRONT_MONKEY_ACTIONS", QString::number(kUsualActions)).toInt();
        Monkey monkey(qEnvironmentVariable("PATHFRONT_MONKEY_SEED", "1").toUInt(),
                      qEnvironmentVariableIsSet("PATHFRONT_MONKEY_TRACE"));
        monkey.play(actions);
        const MonkeyLog& log = monkey.log();
        qInfo("%d edits, %d saves, %d actions during searches, %d models closed, %d layouts broken, %d audits, digest "
              "%s",
              log.edits, log.saves, log.searching, log.closings, monkey.helpersBroken(), log.audits,
              monkey.digest().constData());
        QCOMPARE(log.faults.join("; "), "");
        QVERIFY2(actions < kUsualActions || std::min({log.edits, log.saves, log.searching, log.closings,
                                                      monkey.helpersBroken(), log.audits}) > 0,
                 "the monkey was stuck");
    }

    void aSeedRepeatsExactly() {
        const auto digestOf = [](const char* seed) {
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("PATHFRONT_MONKEY_SEED", seed);
            environment.insert("PATHFRONT_MONKEY_ACTIONS", "300");
            QProcess process;
            process.setProcessEnvironment(environment);
            process.start(QCoreApplication::applicationFilePath(), {"monkey_test", "randomUseLosesNothing"});
            process.waitForFinished(-1);
            return QRegularExpression("digest (\\w+)").match(QString::fromUtf8(process.readAll())).captured(1);
        };
        const QString first = digestOf("2");
        QVERIFY(!first.isEmpty());
        QCOMPARE(digestOf("2"), first);
        QVERIFY(digestOf("3") != first);
    }
};

PATHFRONT_SUITE(MonkeyTest)

} // namespace pathfront::testing

#include "monkey_test.moc"
