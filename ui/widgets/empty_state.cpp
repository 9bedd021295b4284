#include "ui/widgets/empty_state.h"

#include "ui/widgets/controls.h"

#include <QPainter>
#include <QVBoxLayout>

namespace pathfront::inline widgets {

EmptyState::EmptyState(QWidget* parent)
    : QFrame(parent), iconSpace_(new QWidget), title_(headingLabel({}, 1.1)), advice_(quietLabel()) {
    setProperty("card", true);
    iconSpace_->setFixedHeight(44);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(32, 8, 32, 8);
    layout->addStretch();
    layout->addWidget(iconSpace_);
    for (QLabel* label : {title_, advice_}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);

        layout->addWidget(shrinkable(label));
    }
    layout->addStretch();
}

void EmptyState::setMessage(const QIcon& icon, const QString& title, const QString& advice) {
    icon_ = icon;
    title_->setText(title);
    advice_->setText(advice);
    update();
}

void EmptyState::paintEvent(QPaintEvent* event) {
    QFrame::paintEvent(event);
    QPainter painter(this);
    icon_.paint(&painter, iconSpace_->geometry());
}

} // namespace pathfront::inline widgets
