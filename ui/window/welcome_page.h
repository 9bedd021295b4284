#pragma once

#include "ui/document/document.h"
#include "ui/window/model_opener.h"

#include <QScrollArea>

class QAbstractButton;
class QGridLayout;

namespace pathfront::inline window {

/// The first page: recent files and the bundled models, each one click away.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    WelcomePage(const Document& document, const Preferences& preferences, ModelOpener& opener);

    /// Gives each a card, with its icon text, data and tooltip.
    void offerLessons(const QList<QAction*>& actions);

Q_SIGNALS:
    /// The user wants the open model again.
    void dismissed();

private:
    QLayout* buildHeader(const Document& document);
    void listRecentFiles(const QStringList& paths);
    void listExamples(QGridLayout* first, QGridLayout* charts, QGridLayout* others);
    void addCard(QGridLayout* grid, QAbstractButton* card, const QString& path);

    ModelOpener& opener_;
    QWidget* recentSection_;
    QGridLayout* recent_;
    QGridLayout* lessons_;
};

} // namespace pathfront::inline window
