#include "ui/editor/text/marked_editor.h"

#include "ui/editor/text/notice.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QPainter>
#include <QToolTip>

namespace pathfront::inline editor {
namespace {

constexpr int kMarkSize = 13;
constexpr int kGutterPadding = 5;

} // namespace

MarkedEditor::MarkedEditor(Document& source) : SourceEditor(source), gutter_(new QWidget(this)) {
    setFrameShape(NoFrame);
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &MarkedEditor::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, viewport(), qOverload<>(&QWidget::update));
    source.listen(Document::Compiled, this, [this] {
        viewport()->update();
        gutter_->update();
    });
}

std::vector<MarkedEditor::Underline> MarkedEditor::underlines() const {
    std::vector<Underline> found;
    const std::vector<QTextBlock> blocks = visibleBlocks();
    if (blocks.empty() || !isInStep() || !source().isCompiled()) {
        return found;
    }
    const int first = blocks.front().position();
    const int last = blocks.back().position() + blocks.back().length();
    for (const Diagnostic& problem : source().problems()) {
        const int begin = shownText().positionOf(problem.span.begin);
        if (begin < first || begin >= last) {
            continue;
        }
        QTextCursor cursor(document());
        cursor.setPosition(begin);
        QRect area = cursorRect(cursor);
        const int lineEnd = cursor.block().position() + cursor.block().length() - 1;
        cursor.setPosition(std::min(shownText().positionOf(problem.span.end), lineEnd));
        area.setWidth(std::max(cursorRect(cursor).left() - area.left(), fontMetrics().averageCharWidth()));
        found.push_back({area, cursor.blockNumber(), &problem});
    }
    // Errors come last, to be painted over warnings.
    std::ranges::stable_partition(found, [](const Underline& u) { return u.problem->severity == Severity::Warning; });
    return found;
}

void MarkedEditor::paintEvent(QPaintEvent* event) {
    constexpr int kStep = 2;
    const QPalette colors = QApplication::palette();
    QPainter(viewport())
        .fillRect(0, cursorRect().top(), viewport()->width(), cursorRect().height(), colors.alternateBase());
    SourceEditor::paintEvent(event);
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Underline& underline : underlines()) {
        const QRect area = underline.area & viewport()->rect();
        QPolygonF wave;
        for (int x = area.left(); x <= area.right() + 1; x += kStep) {
            wave << QPointF(x, underline.area.bottom() + (wave.size() % 2 == 0 ? 0.5 : -1.5));
        }
        painter.setPen(QPen(colorOf(toneOf(underline.problem->severity), colors), 1.1));
        painter.drawPolyline(wave);
    }
}

void MarkedEditor::placeGutter() {
    const auto digits = std::max(static_cast<int>(QString::number(blockCount()).size()), 2);
    const int width = kMarkSize + 3 * kGutterPadding + digits * fontMetrics().horizontalAdvance(u'0');
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(0, 0, width, height());
}

void MarkedEditor::paintGutter() {
    const QPalette colors = QApplication::palette();
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), colors.base());
    painter.setFont(font());
    std::map<int, Severity> marks;
    for (const Underline& underline : underlines()) {
        marks[underline.line] = underline.problem->severity;
    }
    for (const QTextBlock& block : visibleBlocks()) {
        const QRect line = cursorRect(QTextCursor(block));
        painter.setPen(colorOf(block == textCursor().block() ? Tone::Text : Tone::Quiet, colors));
        painter.drawText(QRect(0, line.top(), gutter_->width() - kGutterPadding, line.height()),
                         Qt::AlignRight | Qt::AlignTop, QString::number(block.blockNumber() + 1));
        if (const auto mark = marks.find(block.blockNumber()); mark != marks.end()) {
            iconOf(mark->second).paint(&painter, QRect(kGutterPadding, line.top(), kMarkSize, line.height()));
        }
    }
}

bool MarkedEditor::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Paint && watched == gutter_) {
        paintGutter();
        return true;
    }
    return SourceEditor::eventFilter(watched, event);
}

bool MarkedEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return SourceEditor::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList messages;
    for (const Underline& underline : underlines()) {
        if (underline.area.contains(help->pos())) {
            messages << toQString(underline.problem->message);
        }
    }
    QToolTip::showText(help->globalPos(), messages.isEmpty() ? QString() : plainToolTip(messages.join(u'\n')), this);
    return true;
}

void MarkedEditor::mouseReleaseEvent(QMouseEvent* event) {
    SourceEditor::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::ControlModifier) {
        Q_EMIT definitionWanted();
    }
}

void MarkedEditor::resizeEvent(QResizeEvent* event) {
    // The footer that explains a problem takes its room from the last lines, where the cursor may be.
    const bool cursorWasInSight = QRect({}, event->oldSize()).contains(cursorRect().center());
    SourceEditor::resizeEvent(event);
    placeGutter();
    if (cursorWasInSight) {
        ensureCursorVisible();
    }
}

} // namespace pathfront::inline editor
