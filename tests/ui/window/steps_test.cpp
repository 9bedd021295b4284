#include "tests/support/suite.h"
#include "ui/panels/steps/steps_model.h"

namespace pathfront::testing {

class StepsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:

    void numbersCountInputsPastIgnoredOnesAndChains() {
        StepsModel steps;
        steps.setTrace({.start = {.fired = {"boot"}, .state = "A"},
                        .steps = {{.input = "noise", .state = "A"},
                                  {.input = "set",
                                   .arguments = {{"p", {std::int64_t{14}}}},
                                   .fired = {"t1", "t2"},
                                   .outputs = {{"beep", {}}, {"show", {Value{true}}}},
                                   .state = "C"}}});
        const auto row = [&steps](int index) {
            QStringList cells;
            for (int column = 0; column < steps.columnCount(); ++column) {
                cells << steps.index(index, column).data().toString();
            }
            return cells.join(u'|');
        };
        QCOMPARE(row(0), "0|at the start|boot|none|A");
        QCOMPARE(row(1), "1|noise|ignored|none|A");
        QCOMPARE(row(2), "2|set(14)|t1, t2|beep, show(true)|C");
        QCOMPARE(steps.numbers(), (std::vector{0, 2, 2}));
        QCOMPARE(steps.pathIndex(1), std::nullopt);
        QCOMPARE(steps.pathIndex(2), 1);
    }
};

PATHFRONT_SUITE(StepsTest)

} // namespace pathfront::testing

#include "steps_test.moc"
