#include "ui/canvas/drawing/floating_card.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>

namespace pathfront::inline canvas {

FloatingCard::FloatingCard(DiagramView& view)
    : QFrame(&view), view_(view), body_(new QVBoxLayout), note_(wordWrapped(plainLabel())) {
    setProperty("card", true);
    setStyleSheet(QStringLiteral("QFrame[card=\"true\"] { border-color: palette(shadow); }"));
    setAutoFillBackground(true);
    setAttribute(Qt::WA_NoMousePropagation);
    setFocusPolicy(Qt::ClickFocus);
    setCursor(Qt::ArrowCursor);
    note_->setAccessibleName(tr("Advice"));
    applyLayout(this, vbox({body_, note_}, 6), {7, 7, 7, 7});
    layout()->setSizeConstraint(QLayout::SetNoConstraint);
    connect(&view, &DiagramView::cameraChanged, this, &FloatingCard::follow);
    hide();
}

void FloatingCard::dismiss() {
    if (isAncestorOf(window()->focusWidget())) {
        view_.setFocus();
    }
    hide();
}

void FloatingCard::showAt(ElementId element, bool covering) {
    covering_ = covering;
    element_ = element;
    view_.reveal(element);
    show();
    raise();
    follow();
    setFocus();
}

void FloatingCard::setWantedWidth(int width) {
    wantedWidth_ = width;
    follow();
}

void FloatingCard::setAdvice(const QString& text) {
    note_->setStyleSheet(QStringLiteral("color: %1").arg(colorOf(Tone::Quiet, view_.palette()).name()));
    note_->setText(text);
    follow();
}

void FloatingCard::setRefusal(const QString& text) {
    note_->setStyleSheet(QStringLiteral("color: %1").arg(colorOf(Tone::Error, view_.palette()).name()));
    note_->setText(tr("%1\nCorrect it, or press Esc to discard it.").arg(text));
    follow();
}

void FloatingCard::follow() {
    if (isHidden()) {
        return;
    }
    constexpr int margin = 8;
    body_->invalidate();
    layout()->invalidate();
    const int width = std::min(wantedWidth_, view_.width() - 2 * margin);
    const int height = layout()->totalHeightForWidth(width);
    constexpr int firstLine = 22;
    QPoint corner = view_.clickPoint(element_).value_or(QPoint(view_.width() / 2, 0)) - QPoint(width / 2, firstLine);
    if (const auto box = !covering_ && view_.diagram() ? view_.diagram()->boxOf(element_) : std::nullopt) {
        corner.setY(view_.camera().toView(*box).toRect().bottom() + margin);
    }
    setGeometry(std::max(margin, std::min(corner.x(), view_.width() - margin - width)),
                std::max(margin, std::min(corner.y(), view_.height() - margin - height)), width, height);
}

void FloatingCard::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        dismiss();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        confirm();
    }
}

} // namespace pathfront::inline canvas
