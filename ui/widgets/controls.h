#pragma once

#include <QAction>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QToolButton>
#include <QTreeView>

// Standard widgets as the workbench sets them up. Qt guesses whether text is HTML; these never do, so they are safe
// for names from a model.

namespace pathfront::inline widgets {

/// A tooltip that shows `text` as it is.
QString plainToolTip(const QString& text);
/// For menus and buttons, which take & to mark a shortcut.
QString withoutMnemonics(QString text);
/// Ends in an ellipsis if it had more characters than that.
QString truncated(const QString& text, qsizetype longest);

/// "1 input", "2 inputs". English is the source language, so no translation file chooses its plural forms.
QString counted(qint64 count, const QString& one, const QString& many);

/// Gives a control its accessible name and its tooltip.
void describeControl(QWidget* control, const QString& name, const QString& help);

QLabel* plainLabel(const QString& text = {});
QLabel* quietLabel(const QString& text = {});
QLabel* headingLabel(const QString& text = {}, double scale = 1);
/// Lets a label be cut short, so that a long name cannot widen its panel.
QLabel* shrinkable(QLabel* label);
/// Lets a label of one line shrink, and end in an ellipsis where it would be cut off.
QLabel* elided(QLabel* label);
QLabel* wordWrapped(QLabel* label);
/// Hides the label while it has nothing to say.
void setTextOrHide(QLabel* label, const QString& text);
QFont headingFont(QFont font, double scale = 1);

/// An action that belongs to `receiver` and calls `slot`, a member of it or a function.
template <typename Receiver, typename Slot>
QAction* makeAction(const QIcon& icon, const QString& text, const QString& help, Receiver* receiver, Slot slot) {
    auto* action = new QAction(icon, text, receiver);
    action->setToolTip(help);
    QObject::connect(action, &QAction::triggered, receiver, std::move(slot));
    return action;
}

/// Offered beside whatever a search has left unknown or unfinished.
template <typename Receiver, typename Slot>
QAction* searchLongerAction(Receiver* receiver, Slot slot) {
    QAction* action =
        makeAction({}, QObject::tr("Search &Longer"),
                   QObject::tr("Go on with what is still open, with four times the effort"), receiver, std::move(slot));
    action->setIconText(QObject::tr("Search longer"));
    return action;
}

/// A button that shows and triggers an action.
QPushButton* actionButton(QAction* action);
/// Marks the one button of a view that a user most likely wants.
QPushButton* primary(QPushButton* button);
/// Shows only the action's icon.
QToolButton* actionToolButton(QAction* action);
QToolButton* textToolButton(const QString& text, const QString& help);

QSpinBox* spinBox(int least, int most, int value);
void addTab(QTabWidget* tabs, QWidget* page, const QString& title, const QString& help);

/// Makes a tree view a list of rows with columns.
void showAsTable(QTreeView* view);
/// Also gives it its model, and describes it.
void showAsTable(QTreeView* view, QAbstractItemModel* model, const QString& name, const QString& help);
/// Sizes columns to their contents, but lets none crowd out the others. One takes whatever room is left.
void fitColumns(QTreeView* view, int flexible);

/// Empty if the user cancels. A name typed without a suffix gets `suffix`.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const QString& suffix,
                       const QString& filter = {});

/// Shows a warning, and blocks until a button is chosen.
QMessageBox::StandardButton showMessage(QWidget* parent, const QString& title, const QString& text,
                                        QMessageBox::StandardButtons buttons = QMessageBox::Ok,
                                        QMessageBox::StandardButton preferred = QMessageBox::NoButton);

} // namespace pathfront::inline widgets
