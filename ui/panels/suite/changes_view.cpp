#include "ui/panels/suite/changes_view.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

#include <QHeaderView>

namespace pathfront::inline panels {
namespace {

QStringList cellsOf(const QString& test, const StepChange& change) {
    const bool onlyResult = change.kind == StepChange::Kind::NewResult;
    const auto inWords = [onlyResult](Step step) {
        step.input = onlyResult ? "" : step.input;
        return QString::fromStdString(stepInWords(step));
    };
    const QString number = change.number == 0 ? ChangesView::tr("start")
                           : change.before    ? QString::number(change.number)
                                              : ChangesView::tr("before %1").arg(change.number);
    QStringList where{test, number,
                      onlyResult && change.before ? QString::fromStdString(change.before->input) : QString()};
    where.removeAll(QString());
    return {where.join(QStringLiteral(" · ")), change.before ? inWords(*change.before) : ChangesView::tr("not there"),
            change.after ? inWords(*change.after) : ChangesView::tr("removed")};
}

} // namespace

ChangesView::ChangesView() : RowsView({tr("Input"), tr("Before"), tr("After")}) {
    setSortingEnabled(false);
    describeControl(this, tr("Changes"), tr("Steps before and after. Those with a warning sign wait for Accept"));
}

void ChangesView::setChanges(const std::vector<Change>& changes) {
    const QIcon waits = themedIcon("warning", Tone::Warning);
    const QIcon made = themedIcon("check", Tone::Quiet);
    std::vector<Row> rows;
    for (const auto& [test, change] : changes) {
        rows.push_back({cellsOf(test, change), change.waits ? waits : made});
        if (!change.before || !change.after) {
            rows.back().quietColumn = change.before ? After : Before;
        }
    }
    setRows(std::move(rows));
    fit();
    const auto waiting = std::ranges::find_if(changes, [](const Change& change) { return change.step.waits; });
    scrollTo(model()->index(waiting == changes.end() ? 0 : static_cast<int>(waiting - changes.begin()), Where));
}

void ChangesView::fit() {
    const int room = viewport()->width();
    setColumnWidth(Where, std::min(std::max(sizeHintForColumn(Where), header()->sectionSizeHint(Where)), room / 3));
    setColumnWidth(Before, (room - columnWidth(Where)) / 2);
    setColumnWidth(After, room - columnWidth(Where) - columnWidth(Before));
}

} // namespace pathfront::inline panels
