#include "ui/window/model_card.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QTextLayout>

namespace pathfront::inline window {
namespace {

constexpr int kCardPadding = 14;
constexpr int kCardGap = 4;
constexpr int kDescriptionLines = 3;

} // namespace

ModelCard::ModelCard(QString title, QString facts, QString description)
    : title_(std::move(title)), facts_(std::move(facts)), description_(std::move(description)) {
    describeControl(this, title_, description_.isEmpty() ? facts_ : description_);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

QFont ModelCard::titleFont() const {
    return headingFont(font(), 1.08);
}

QFont ModelCard::smallFont() const {
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.92);
    return small;
}

QSize ModelCard::sizeHint() const {
    const int line = QFontMetrics(smallFont()).height();
    const int description = description_.isEmpty() ? 0 : 2 * kCardGap + kDescriptionLines * (line + 1);
    return {240, 2 * kCardPadding + QFontMetrics(titleFont()).height() + kCardGap + line + description};
}

void ModelCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(underMouse() || hasFocus() ? QPalette::Highlight : QPalette::Mid));
    painter.setBrush(palette().color(isDown() ? QPalette::Light : QPalette::Base));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);

    QRect area = rect().adjusted(kCardPadding, kCardPadding, -kCardPadding, -kCardPadding);
    const auto drawLine = [&](const QString& text, const QFont& font, const QColor& color) {
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(area, Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle, area.width()));
        area.setTop(area.top() + painter.fontMetrics().height() + kCardGap);
    };
    const QColor quiet = colorOf(Tone::Quiet, palette());
    drawLine(title_, titleFont(), colorOf(Tone::Text, palette()));
    drawLine(facts_, smallFont(), description_.isEmpty() ? quiet : palette().color(QPalette::Link));
    painter.setPen(quiet);
    drawDescription(painter, area.adjusted(0, kCardGap, 0, 0));
}

void ModelCard::drawDescription(QPainter& painter, const QRect& area) const {
    const QFontMetrics metrics = painter.fontMetrics();
    QTextLayout layout(description_, painter.font());
    layout.beginLayout();
    for (int i = 0; i < kDescriptionLines; ++i) {
        QTextLine line = layout.createLine();
        if (!line.isValid()) {
            break;
        }
        line.setLineWidth(area.width());
        const QString text = description_.mid(line.textStart(), i + 1 < kDescriptionLines ? line.textLength() : -1);
        painter.drawText(area.left(), area.top() + i * (metrics.height() + 1) + metrics.ascent(),
                         metrics.elidedText(text.trimmed(), Qt::ElideRight, area.width()));
    }
    layout.endLayout();
}

void ModelCard::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QAbstractButton::keyPressEvent(event);
    }
}

} // namespace pathfront::inline window
