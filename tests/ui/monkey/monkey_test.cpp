#include "tests/support/suite.h"
#include "tests/ui/monkey/monkey.h"

#include <QTest>

namespace pathfront::testing {

class MonkeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void randomUseLosesNothing() {
        constexpr int kUsualActions = 10'000;
        const int actions = qEnvironmentVariable("PATHFRONT_MONKEY_ACTIONS", QString::number(kUsualActions)).toInt();
        Monkey monkey(qEnvironmentVariable("PATHFRONT_MONKEY_SEED", "1").toUInt(),
                      qEnvironmentVariableIsSet("PATHFRONT_MONKEY_TRACE"));
        monkey.play(actions);
        const MonkeyLog& log = monkey.log();
        qInfo("%d edits, %d saves, %d actions during searches, %d models closed, %d helpers killed, %d audits",
              log.edits, log.saves, log.searching, log.closings, monkey.kills(), log.coverageReports);
        QCOMPARE(log.faults.join("; "), "");
        QVERIFY2(actions < kUsualActions || std::min({log.edits, log.saves, log.searching, log.closings, monkey.kills(),
                                                      log.coverageReports}) > 0,
                 "the monkey was stuck");
    }
};

PATHFRONT_SUITE(MonkeyTest)

} // namespace pathfront::testing

#include "monkey_test.moc"
