#include "ui/window/import_view.h"

#include "ui/editor/text/notice.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/rows_view.h"

#include <QAction>
#include <QFileInfo>
#include <QToolButton>

namespace pathfront::inline window {

ImportView::ImportView(const Document& document, Selection& selection)
    : document_(document), summary_(elided(plainLabel())),
      remarks_(new RowsView({tr("Line"), tr("Element"), tr("Assumed")})),
      toggle_(new QAction(themedIcon("list"), tr("&Import Report"), this)) {
    describeControl(remarks_, tr("Assumptions"), tr("What the import assumed; click a row to go to its element"));
    remarks_->setProperty("flat", true);
    QToolButton* close =
        iconButton("close", tr("Hide the import report"), tr("Hide the report; the status line brings it back"));
    QBoxLayout* heading = hbox({{summary_, 1}, close});
    heading->setContentsMargins(8, 2, 4, 2);
    QLabel* whole = wordWrapped(shrinkable(plainLabel()));
    whole->setProperty("notice", true);
    whole->hide();
    applyLayout(this, vbox({heading, {remarks_, 1}, whole}, 0));
    hide();

    toggle_->setCheckable(true);
    toggle_->setIconVisibleInMenu(false);
    toggle_->setToolTip(tr("Show or hide what was assumed when this model was imported"));
    offer(false);
    connect(toggle_, &QAction::toggled, this, &QWidget::setVisible);
    connect(close, &QToolButton::clicked, toggle_, &QAction::toggle);
    document.listen(Document::Replaced, this, [this, whole] {
        whole->hide();
        offer(false);
    });
    connect(remarks_, &RowsView::rowChosen, this, [this, &selection, whole](std::optional<int> row) {
        constexpr int kLongest = 400;
        whole->setText(row ? remarks_->model()->index(*row, 2).data().toString().left(kLongest) : QString());
        whole->setVisible(row.has_value());
        if (row && document_.syntax()->find(elements_[*row]) != nullptr) {
            selection.reveal(elements_[*row]);
        }
    });
    // So that a second click on the row goes back to its element.
    connect(&selection, &Selection::changed, this, [this, whole] {
        if (!remarks_->hasFocus()) {
            whole->hide();
            remarks_->selectRow(std::nullopt);
        }
    });
}

void ImportView::present(const ImportReport& report) {
    std::map<std::string_view, ElementId> ids;
    for (const SyntaxTree::Entry& entry : document_.syntax()->entries()) {
        const bool isDrawn = entry->kind == DeclarationKind::State || entry->kind == DeclarationKind::Transition;
        if (entry->name && !entry.inLayout && (isDrawn || !ids.contains(entry->name.text))) {
            ids[entry->name.text] = entry.id;
        }
    }
    std::vector<RowsView::Row> rows;
    elements_.clear();
    for (const Remark& remark : report.remarks) {
        const ImportPlace place = report.placeOf(remark.line);
        const QString file = place.file.isEmpty() ? QString() : QFileInfo(place.file).fileName() + u':';
        rows.push_back({{place.line > 0 ? file + QString::number(place.line) : QString(),
                         QString::fromStdString(remark.element), QString::fromStdString(remark.message)}});
        elements_.push_back(ids[remark.element]);
    }
    remarks_->setVisible(!rows.empty());
    // The splitter may remember the height of a shorter report.
    const auto shown = static_cast<double>(std::min<std::size_t>(rows.size(), 3));
    remarks_->setMinimumHeight(qRound(fontMetrics().height() * (2.2 + 1.6 * shown)));
    remarks_->setRows(std::move(rows));
    summary_->setText(tr("Imported from %1").arg(QString::fromStdString(report.summary())));
    offer(true);
}

QSize ImportView::sizeHint() const {
    const int rows = static_cast<int>(std::min<std::size_t>(elements_.size(), 5));
    return {QWidget::sizeHint().width(), fontMetrics().height() * (rows == 0 ? 2 : 4 + 3 * rows / 2)};
}

void ImportView::offer(bool offered) {
    toggle_->setChecked(offered);
    toggle_->setEnabled(offered);
}

} // namespace pathfront::inline window
