#include "ui/widgets/controls.h"

#include "ui/widgets/icons.h"

#include <QFileDialog>
#include <QHeaderView>

#include <numeric>

namespace pathfront::inline widgets {

QString plainToolTip(const QString& text) {
    constexpr int kLongestUnwrapped = 60;
    const QStringList lines = text.split(u'\n');
    const bool wrap = std::ranges::any_of(lines, [](const QString& line) { return line.size() > kLongestUnwrapped; });
    return QStringLiteral("<p style='white-space:%1'>%2</p>")
        .arg(QLatin1String(wrap ? "pre-wrap" : "pre"), text.toHtmlEscaped());
}

QString withoutMnemonics(QString text) {
    return text.replace(u'&', QStringLiteral("&&"));
}

QString truncated(const QString& text, qsizetype longest) {
    return text.size() > longest ? text.left(longest) + u'…' : text;
}

QString counted(qint64 count, const QString& one, const QString& many) {
    return (count == 1 ? one : many).arg(QLocale().toString(count));
}

void describeControl(QWidget* control, const QString& name, const QString& help) {
    control->setAccessibleName(name);
    control->setAccessibleDescription(help);
    control->setToolTip(plainToolTip(help));
}

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* quietLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setProperty("quiet", true);
    return label;
}

QLabel* headingLabel(const QString& text, double scale) {
    QLabel* label = plainLabel(text);
    label->setFont(headingFont(label->font(), scale));
    return label;
}

QLabel* shrinkable(QLabel* label) {
    label->setMinimumWidth(1);
    return label;
}

QLabel* wordWrapped(QLabel* label) {
    label->setWordWrap(true);
    return label;
}

void setTextOrHide(QLabel* label, const QString& text) {
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

QFont headingFont(QFont font, double scale) {
    font.setWeight(QFont::DemiBold);
    font.setPointSizeF(font.pointSizeF() * scale);
    return font;
}

QPushButton* actionButton(QAction* action) {
    auto* button = new QPushButton;
    const auto follow = [button, action] {
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        // Styles leave no room between a button's icon and its text.
        button->setText(action->icon().isNull() ? action->iconText() : u' ' + action->iconText());
        button->setIcon(action->icon());
        button->setEnabled(action->isEnabled());
        describeControl(button, action->iconText(),
                        keys.isEmpty() ? action->toolTip() : QStringLiteral("%1 (%2)").arg(action->toolTip(), keys));
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QPushButton* primary(QPushButton* button) {
    button->setProperty("primary", true);
    return button;
}

QToolButton* actionToolButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    return button;
}

QToolButton* textToolButton(const QString& text, const QString& help) {
    auto* button = new QToolButton;
    button->setText(text);
    describeControl(button, text, help);
    return button;
}

QSpinBox* spinBox(int least, int most, int value) {
    auto* box = new QSpinBox;
    box->setRange(least, most);
    box->setValue(value);
    return box;
}

void addTab(QTabWidget* tabs, QWidget* page, const QString& title, const QString& help) {
    tabs->setTabToolTip(tabs->addTab(page, title), help);
}

void showAsTable(QTreeView* view) {
    constexpr int kRowsMeasured = 100;
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->header()->setSectionsMovable(false);
    view->header()->setMinimumSectionSize(24);
    view->header()->setResizeContentsPrecision(kRowsMeasured);
}

void showAsTable(QTreeView* view, QAbstractItemModel* model, const QString& name, const QString& help) {
    view->setModel(model);
    showAsTable(view);
    describeControl(view, name, help);
}

void fitColumns(QTreeView* view, int flexible) {
    std::vector<int> widths;
    for (int column = 0; column < view->header()->count(); ++column) {
        const int cells = static_cast<QAbstractItemView*>(view)->sizeHintForColumn(column);
        const int wanted = std::min(std::max(cells, view->header()->sectionSizeHint(column)), view->width() / 3);
        widths.push_back(view->isColumnHidden(column) ? 0 : wanted);
    }
    const int left = view->viewport()->width() - std::accumulate(widths.begin(), widths.end(), 0);
    widths[flexible] = std::max(widths[flexible] + left, view->header()->sectionSizeHint(flexible));
    view->header()->setStretchLastSection(false);
    for (int column = 0; column < std::ssize(widths); ++column) {
        view->setColumnWidth(column, widths[column]);
    }
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const QString& suffix,
                       const QString& filter) {
    QFileDialog dialog(parent, title, suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

QMessageBox::StandardButton showMessage(QWidget* parent, const QString& title, const QString& text,
                                        QMessageBox::StandardButtons buttons, QMessageBox::StandardButton preferred) {
    QMessageBox box(QMessageBox::NoIcon, title, {}, buttons, parent);
    box.setIconPixmap(themedIcon("warning", Tone::Warning).pixmap(QSize(36, 36), parent->devicePixelRatio()));
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setDefaultButton(preferred);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace pathfront::inline widgets
