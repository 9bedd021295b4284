#include "ui/panels/study/result_view.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QHeaderView>
#include <QPainter>
#include <QStackedLayout>
#include <QSvgRenderer>
#include <QTreeWidget>

namespace pathfront::inline panels {

/// Draws in the background, as a scatter plot has thousands of marks.
class ResultView::Figure : public QWidget {
public:
    void setSvg(const std::string& svg) {
        if (const QByteArray bytes = QByteArray::fromStdString(svg); bytes != svg_) {
            svg_ = bytes;
            draw();
        }
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { draw(); }

    void paintEvent(QPaintEvent* /*event*/) override {
        if (!picture_.isNull()) {
            const QSizeF fitted = QSizeF(picture_.size()).scaled(size(), Qt::KeepAspectRatio);
            QPainter(this).drawImage(QRectF({(width() - fitted.width()) / 2, 0}, fitted).toRect(), picture_);
        }
    }

private:
    void draw() {
        if (svg_.isEmpty()) {
            return;
        }
        const auto work = [svg = svg_, room = size() * devicePixelRatio()](const std::stop_token& stop) {
            if (stop.stop_requested()) {
                return QImage();
            }
            QSvgRenderer renderer(svg);
            QImage picture(renderer.defaultSize().scaled(room, Qt::KeepAspectRatio), QImage::Format_RGB32);
            if (!picture.isNull()) {
                picture.fill(Qt::white);
                QPainter painter(&picture);
                renderer.render(&painter);
            }
            return picture;
        };
        job_.start(work, [this](QImage picture) {
            picture_ = std::move(picture);
            update();
        });
    }

    QByteArray svg_;
    QImage picture_;
    Task job_;
};

ResultView::ResultView(const StudySession& session, QWidget* beside)
    : session_(session), choice_(new QComboBox), pages_(new QStackedLayout), figure_(new Figure),
      table_(new QTreeWidget) {
    choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice_->setMaxVisibleItems(30);
    describeControl(choice_, tr("Result"), tr("The figure or table to show"));
    figure_->setAccessibleName(tr("Figure"));
    table_->setAccessibleName(tr("Table"));
    showAsTable(table_);
    table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    QBoxLayout* row = hbox({{choice_, 1}});
    if (beside != nullptr) {
        row->addWidget(beside);
    }
    applyLayout(this, vbox({row, {pages_, 1}}));
    pages_->addWidget(new EmptyState(themedIcon("front", Tone::Quiet), tr("No results yet"),
                                     tr("Figures and tables appear here while a study runs.")));
    pages_->addWidget(figure_);
    pages_->addWidget(table_);

    connect(&session, &StudySession::reported, this, &ResultView::listResults);
    connect(choice_, &QComboBox::currentIndexChanged, this, [this] {
        wanted_ = choice_->currentData().toString();
        showChosen();
    });
    listResults();
}

void ResultView::follow(const ResultView& other) {
    choice_->setCurrentIndex(other.choice_->currentIndex());
}

// Items are changed in place, so that the list can be open while a study runs.
void ResultView::listResults() {
    const QSignalBlocker blocker(choice_);
    int count = 0;
    const auto list = [&](const char* icon, const auto& result) {
        if (count == choice_->count()) {
            choice_->addItem({});
        }
        choice_->setItemIcon(count, themedIcon(icon));
        choice_->setItemText(count, QString::fromStdString(result.title));
        choice_->setItemData(count++, QString::fromStdString(icon + result.name));
    };
    for (const StudyFigure& figure : session_.report().figures) {
        list("front", figure);
    }
    for (const StudyTable& table : session_.report().tables) {
        list("list", table);
    }
    while (choice_->count() > count) {
        choice_->removeItem(count);
    }
    choice_->setEnabled(count > 0);
    choice_->setCurrentIndex(count == 0 ? -1 : std::max(choice_->findData(wanted_), 0));
    showChosen();
}

void ResultView::showChosen() {
    const StudyReport& report = session_.report();
    const int chosen = choice_->currentIndex();
    if (chosen < 0) {
        pages_->setCurrentIndex(0);
        return;
    }
    if (chosen < std::ssize(report.figures)) {
        figure_->setSvg(report.figures[chosen].svg);
        pages_->setCurrentWidget(figure_);
    } else {
        showTable(report.tables[chosen - report.figures.size()]);
        pages_->setCurrentWidget(table_);
    }
    QWidget* shown = pages_->currentWidget();
    describeControl(shown, shown->accessibleName(), choice_->currentText());
}

// Rows are reused, so that the view stays where it was scrolled to.
void ResultView::showTable(const StudyTable& table) {
    const int columns = static_cast<int>(table.columns.size());
    table_->setColumnCount(columns);
    while (table_->topLevelItemCount() > std::ssize(table.rows)) {
        delete table_->topLevelItem(table_->topLevelItemCount() - 1);
    }
    for (int column = 0; column < columns; ++column) {
        table_->headerItem()->setText(column, QString::fromStdString(table.columns[column]));
    }
    for (int row = 0; row < std::ssize(table.rows); ++row) {
        QTreeWidgetItem* item =
            row < table_->topLevelItemCount() ? table_->topLevelItem(row) : new QTreeWidgetItem(table_);
        for (int column = 0; column < columns; ++column) {
            const StudyTable::Entry& entry = table.rows[row][column];
            const Qt::Alignment side = std::holds_alternative<double>(entry) ? Qt::AlignRight : Qt::AlignLeft;
            item->setText(column, QString::fromStdString(printEntry(entry)));
            item->setTextAlignment(column, side | Qt::AlignVCenter);
            table_->headerItem()->setTextAlignment(column, side | Qt::AlignVCenter);
        }
    }
    table_->header()->setStretchLastSection(false);
}

} // namespace pathfront::inline panels
