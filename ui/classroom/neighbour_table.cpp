#include "ui/classroom/neighbour_table.h"

#include "ui/classroom/narration.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace pathfront::inline classroom {
namespace {

constexpr int kMostParameterColumns = 4;
constexpr double kSmallestType = 11;
constexpr double kLargestType = 30;
constexpr double kTightestRow = 1.65; ///< in ems
/// The lines above the neighbours: the headings, the current string and a caption.
constexpr double kFirstNeighbourLine = 2.9;

/// In ems, with room on both sides.
double widestOf(const QStringList& texts, QFont font) {
    constexpr int kMeasuredAt = 100;
    font.setPixelSize(kMeasuredAt);
    const QFontMetricsF metrics(font);
    double widest = 0;
    for (const QString& text : texts) {
        widest = std::max(widest, metrics.horizontalAdvance(text) / kMeasuredAt);
    }
    return std::clamp(widest + 0.9, 2.3, 8.0);
}

} // namespace

NeighbourTable::NeighbourTable() {
    describeControl(this, tr("Neighbours"), tr("Click a neighbour to single it out"));
    sorting_.setDuration(500);
    sorting_.setEasingCurve(QEasingCurve::InOutCubic);
    sorting_.setStartValue(0.0);
    sorting_.setEndValue(1.0);
    connect(&sorting_, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
}

void NeighbourTable::present(std::shared_ptr<const Walk> walk) {
    const std::pair sorted(walk->round().number, walk->stage() >= Stage::Rank);
    if (walk != walk_ || sorted.first != sortedAs_.first) {
        sorting_.stop();
    } else if (sorted != sortedAs_) {
        sorting_.setDirection(sorted.second ? QAbstractAnimation::Forward : QAbstractAnimation::Backward);
        sorting_.start();
    }
    sortedAs_ = sorted;
    walk_ = std::move(walk);
    clicked_.reset();
    measure();
    update();
}

std::optional<int> NeighbourTable::singledOut() const {
    return !clicked_ && walk_->stage() == Stage::Move ? walk_->round().chosen : clicked_;
}

bool NeighbourTable::foldsParameters() const {
    return walk_->shape().fixedNames.size() > kMostParameterColumns;
}

// The sizes depend on the problem and not on the round, so that nothing jumps between steps.
void NeighbourTable::measure() {
    const StringShape& shape = walk_->shape();
    const int fixedColumns = foldsParameters() ? 1 : static_cast<int>(shape.fixedNames.size());
    const double fixedWidth =
        foldsParameters() ? 9 : std::max(widestOf(shape.fixedNames, font()), shape.isModel ? 3.9 : 0);
    double ems = 0.3;
    const auto place = [&ems](Column& column, double width, int count, double gap) {
        column = {ems, width};
        ems += width * count + gap;
    };
    place(length_, 2.1, 1, 0.5);
    place(variable_, widestOf(shape.symbols, font()), shape.longest, 0.5);
    place(fixed_, fixedWidth, fixedColumns, 0.3);
    place(score_, shape.isModel ? 3.9 : 3.2, 2, 0);
    place(archived_, 1.2, 1, 0);
    place(rank_, 2, 1, 0);
    place(chance_, 7.5, 1, 0.3);

    const double lines = kFirstNeighbourLine + 1 + shape.longest + static_cast<double>(shape.fixedNames.size());
    setMinimumSize(qCeil(ems * kSmallestType), qCeil(lines * kTightestRow * kSmallestType));
    const double em = std::clamp(std::min(width() / ems, height() / lines / kTightestRow), kSmallestType, kLargestType);
    const double stretch = std::max(width() / ems, em);
    for (Column* column : {&length_, &variable_, &fixed_, &score_, &archived_, &rank_, &chance_}) {
        *column = {column->left * stretch, column->width * stretch};
    }
    rowHeight_ = std::clamp(height() / lines, kTightestRow * em, 2.8 * em);
    type_ = font();
    type_.setPixelSize(qFloor(em));
}

QRectF NeighbourTable::line(double index) const {
    return {0, index * rowHeight_, static_cast<double>(width()), rowHeight_};
}

QRectF NeighbourTable::rowOf(int neighbour) const {
    return line(kFirstNeighbourLine +
                (walk_->stage() >= Stage::Rank ? walk_->round().neighbours[neighbour].rank - 1 : neighbour));
}

std::optional<int> NeighbourTable::neighbourAt(QPointF position) const {
    for (int i = 0; walk_ && walk_->stage() >= Stage::Mutate && i < std::ssize(walk_->round().neighbours); ++i) {
        if (rowOf(i).contains(position)) {
            return i;
        }
    }
    return std::nullopt;
}

bool NeighbourTable::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !walk_) {
        return QWidget::event(event);
    }
    // Cells cut long values short, so this tells the whole string.
    const auto* help = static_cast<QHelpEvent*>(event);
    const Round& round = walk_->round();
    const std::optional<int> index = neighbourAt(help->pos());
    const ShownNeighbour* neighbour = index ? &round.neighbours[*index] : nullptr;
    QStringList lines{(neighbour != nullptr ? neighbour->variable : round.parent.variable).join(QStringLiteral(", "))};
    for (int i = 0; i < round.fixed.size(); ++i) {
        const bool changed =
            neighbour != nullptr && neighbour->part == ShownNeighbour::Part::Fixed && neighbour->index == i;
        lines << tr("%1 = %2").arg(walk_->shape().fixedNames[i], changed ? neighbour->fixedValue : round.fixed[i]);
    }
    QToolTip::showText(help->globalPos(), plainToolTip(lines.join(u'\n')), this);
    return true;
}

void NeighbourTable::resizeEvent(QResizeEvent* /*event*/) {
    if (walk_) {
        measure();
    }
}

void NeighbourTable::mousePressEvent(QMouseEvent* event) {
    clicked_ = neighbourAt(event->position());
    update();
    Q_EMIT clicked();
}

void NeighbourTable::write(QPainter& painter, const QRectF& area, const QString& text, const QColor& color, bool bold,
                           Qt::Alignment alignment) const {
    QFont type = type_;
    type.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    painter.setFont(type);
    painter.setPen(color);
    painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter),
                     QFontMetricsF(type).elidedText(text, Qt::ElideRight, area.width()));
}

void NeighbourTable::paintSpecies(QPainter& painter, const QRectF& cell, const QString& text, Look look) const {
    const QRectF chip = cell.adjusted(1.5, rowHeight_ * 0.09, -1.5, -rowHeight_ * 0.09);
    const QColor accent = colorOf(Tone::Accent, palette());
    switch (look) {
    case Look::Plain: painter.setPen(palette().color(QPalette::Mid)); break;
    case Look::Current: painter.setPen(QPen(colorOf(Tone::Text, palette()), 1.5)); break;
    case Look::Changed: painter.setPen(accent); break;
    case Look::Dropped: painter.setPen(QPen(accent, 1, Qt::DashLine)); break;
    }
    painter.setBrush(look == Look::Changed ? QBrush(accent) : look == Look::Dropped ? QBrush() : palette().base());
    painter.drawRoundedRect(chip, rowHeight_ / 6, rowHeight_ / 6);
    write(painter, chip, text, colorOf(look == Look::Changed ? Tone::OnAccent : Tone::Text, palette()),
          look != Look::Plain);
}

void NeighbourTable::paintHeadings(QPainter& painter) const {
    const StringShape& shape = walk_->shape();
    const Stage stage = walk_->stage();
    const QRectF row = line(0);
    const QColor quiet = colorOf(Tone::Quiet, palette());
    write(painter, length_.in(row), tr("R"), quiet);
    for (int i = 0; i < shape.longest; ++i) {
        write(painter, variable_.in(row, i), (shape.isModel ? tr("input %1") : tr("x%1")).arg(i + 1), quiet);
    }
    const QStringList names = foldsParameters() ? QStringList(tr("parameters")) : shape.fixedNames;
    for (int i = 0; i < names.size(); ++i) {
        write(painter, fixed_.in(row, i), names[i], quiet);
    }
    for (int i = 0; i < 2; ++i) {
        if (stage >= Stage::Objective && i == walk_->round().objective) {
            paintSpecies(painter, score_.in(row, i), tr("F%1").arg(i + 1), Look::Changed);
        } else {
            write(painter, score_.in(row, i), tr("F%1").arg(i + 1), quiet);
        }
    }
    const QRectF caption = line(kFirstNeighbourLine - 0.9).adjusted(length_.left + 2, 0, 0, 0);
    if (stage >= Stage::Mutate) {
        write(painter, caption, tr("Neighbours"), quiet, false, Qt::AlignLeft);
    }
    if (stage >= Stage::Rank) {
        write(painter, rank_.in(caption), tr("k"), quiet);
    }
    if (stage >= Stage::Chances) {
        write(painter, chance_.in(caption), tr("chance"), quiet, false, Qt::AlignLeft);
    }
    write(painter, rank_.in(line(1)) | chance_.in(line(1)), tr("current string"), quiet, false, Qt::AlignLeft);
}

void NeighbourTable::paintString(QPainter& painter, const QRectF& row, const ShownNeighbour* neighbour) const {
    using Part = ShownNeighbour::Part;
    const Round& round = walk_->round();
    const QStringList& variable = neighbour != nullptr ? neighbour->variable : round.parent.variable;
    const auto look = [neighbour](Part part, int index) {
        return neighbour == nullptr                                   ? Look::Current
               : neighbour->part == part && neighbour->index == index ? Look::Changed
                                                                      : Look::Plain;
    };
    paintSpecies(painter, length_.in(row), QString::number(variable.size()), look(Part::Length, 0));
    for (int i = 0; i < std::max(variable.size(), round.parent.variable.size()); ++i) {
        paintSpecies(painter, variable_.in(row, i), variable.value(i),
                     i >= variable.size()                ? Look::Dropped
                     : i >= round.parent.variable.size() ? Look::Changed
                                                         : look(Part::Variable, i));
    }
    if (!foldsParameters()) {
        for (int i = 0; i < round.fixed.size(); ++i) {
            const Look shown = look(Part::Fixed, i);
            paintSpecies(painter, fixed_.in(row, i), shown == Look::Changed ? neighbour->fixedValue : round.fixed[i],
                         shown);
        }
    } else if (neighbour == nullptr) {
        paintSpecies(painter, fixed_.in(row), tr("%1 values").arg(round.fixed.size()), Look::Current);
    } else if (neighbour->part == Part::Fixed) {
        const QString change = tr("%1 = %2").arg(walk_->shape().fixedNames[neighbour->index], neighbour->fixedValue);
        paintSpecies(painter, fixed_.in(row), change, Look::Changed);
    } else {
        paintSpecies(painter, fixed_.in(row), tr("the same"), Look::Plain);
    }
}

void NeighbourTable::paintScores(QPainter& painter, const QRectF& row, const ShownString& string) const {
    const bool isDrawn = walk_->stage() >= Stage::Objective;
    for (int i = 0; i < 2; ++i) {
        const bool ranks = isDrawn && i == walk_->round().objective;
        write(painter, score_.in(row, i), walk_->shape().format(string.objectives[i]),
              colorOf(isDrawn && !ranks ? Tone::Quiet : Tone::Text, palette()), ranks);
    }
}

void NeighbourTable::paintNeighbour(QPainter& painter, const QRectF& row, int index) const {
    const Stage stage = walk_->stage();
    const ShownNeighbour& neighbour = walk_->round().neighbours[index];
    const bool isChosen = stage == Stage::Move && index == walk_->round().chosen;
    const QColor text = colorOf(Tone::Text, palette());
    const QColor accent = colorOf(Tone::Accent, palette());
    if (isChosen || index == clicked_) {
        painter.setPen(isChosen ? QPen(accent, 2) : QPen(Qt::NoPen));
        painter.setBrush(palette().light());
        painter.drawRoundedRect(row.adjusted(1, 0, -1, 0), rowHeight_ / 5, rowHeight_ / 5);
    }
    paintString(painter, row, &neighbour);
    if (stage >= Stage::Evaluate) {
        paintScores(painter, row, neighbour);
    }
    if (stage >= Stage::Archive && neighbour.archived) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colorOf(Tone::Picked, palette()));
        painter.drawEllipse(archived_.in(row).center(), type_.pixelSize() / 3.0, type_.pixelSize() / 3.0);
    }
    if (stage >= Stage::Rank) {
        write(painter, rank_.in(row), QString::number(neighbour.rank), text, true);
    }
    if (stage >= Stage::Chances) {
        const QRectF cell = chance_.in(row);
        const double weight = std::pow(neighbour.rank, -walk_->round().tau);
        const double room = cell.width() - 3.7 * type_.pixelSize();
        const QRectF bar(cell.left(), cell.top() + rowHeight_ / 4, std::max(room * weight, 1.5), rowHeight_ / 2);
        painter.fillRect(bar, accent);
        write(painter, cell.adjusted(bar.width() + 5, 0, 0, 0), Narration::percent(neighbour.chance), text, isChosen,
              Qt::AlignLeft);
    }
}

void NeighbourTable::paintEvent(QPaintEvent* event) {
    if (!walk_) {
        return;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Round& round = walk_->round();
    paintHeadings(painter);
    paintString(painter, line(1), nullptr);
    paintScores(painter, line(1), round.parent);
    const bool isSorting = sorting_.state() == QAbstractAnimation::Running;
    for (int i = 0; walk_->stage() >= Stage::Mutate && i < std::ssize(round.neighbours); ++i) {
        const double place = std::lerp(i, round.neighbours[i].rank - 1, sorting_.currentValue().toDouble());
        if (const QRectF row = isSorting ? line(kFirstNeighbourLine + place) : rowOf(i);
            row.intersects(event->rect())) {
            paintNeighbour(painter, row, i);
        }
    }
}

} // namespace pathfront::inline classroom
