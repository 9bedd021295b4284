#include "ui/widgets/empty_state.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QPainter>

namespace pathfront::inline widgets {

EmptyState::EmptyState(const QIcon& icon, const QString& title, const QString& advice)
    : icon_(icon), iconSpace_(new QWidget), title_(headingLabel(title, 1.1)), advice_(quietLabel(advice)) {
    setProperty("card", true);
    iconSpace_->setFixedHeight(44);
    for (QLabel* label : {title_, advice_}) {
        wordWrapped(shrinkable(label))->setAlignment(Qt::AlignCenter);
    }
    applyLayout(this, vbox({Stretch(), iconSpace_, title_, advice_, Stretch()}), {32, 8, 32, 8});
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
