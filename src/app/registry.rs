//! Every command, and every call that the page can make.

use super::{
    command::{Registered, Role},
    *,
};

macro_rules! registry {
    (
        commands { $($(#[$only:meta])? $name:literal => $command:ty: $($role:ident),+;)* }
        page { $($call_name:literal => $call:ty $(: $stream:ident)?;)* }
    ) => {
        pub(super) static COMMANDS: &[Registered] =
            &[$($(#[$only])? Registered::new::<$command>($name, &[$(Role::$role),+])),*];

        #[cfg(any(test, feature = "web"))]
        pub(super) static CALLS: &[Option<page::RegisteredCall>] = &[
            $($(#[$only])? page::call_if_offered!($name, $command, $($role)+),)*
            $(Some(page::registered_call!($call_name, $call $(, $stream)?)),)*
        ];
    };
}

registry! {
    // In the order that help lists them.
    commands {
        "eval" => script::Eval: Shell, Prompt, Function;
        "run" => script::Run: Shell, Prompt;

        "search" => search::Search: Shell, Prompt, Function;
        "ducci" => ducci::Ducci: Shell, Prompt, Function;

        "fill" => fill::Fill: Shell, Prompt, Function;

        "rules" => rules::Rules: Shell, Prompt;

        "learn" => learn::Learn: Shell, Prompt, Unsaved;
        "practice" => practice::Practice: Shell, Prompt, Unsaved;
        "play" => play::Play: Shell, Prompt, Unsaved;
        "hint" => board::Hint: Shell, Prompt, Unsaved;
        "board" => board::Board: Shell, Prompt, Unsaved;

        "explain" => explain::Explain: Shell, Prompt, Function, Page;
        "convert" => convert::Convert: Shell, Prompt, Function, Page;

        "worksheet" => worksheet::Worksheet: Shell, Prompt;

        "coverage" => coverage::Coverage: Shell, Prompt;

        "check" => check::Check: Shell, Prompt;
        "diagnose" => diagnose::Diagnose: Shell, Prompt;

        "markbook" => class::markbook::Markbook: Shell, Prompt;
        "class-board" => class::board::ClassBoard: Shell, Prompt, Unsaved;

        "names" => script::Names: Prompt;
        "stack" => script::Stack: Prompt;
        "save" => script::Save: Prompt, Unsaved;

        "set" => set::Set: Prompt;

        "help" => help::Help: Shell, Prompt, Unsaved;
        "quit" => script::Quit: Prompt;

        #[cfg(feature = "cli")]
        "lsp" => editing::Lsp: Shell;
        #[cfg(feature = "cli")]
        "completions" => shell_help::Completions: Shell;
        #[cfg(feature = "cli")]
        "man" => shell_help::Man: Shell;
    }

    // Calls that are no commands. One that sends pieces while it runs ends with `: Streaming`.
    page {
        // Rules and stored work.
        "rules" => rules::page::GetRules;
        "rulesForm" => rules::page::GetRulesForm;
        "changeRules" => rules::page::ChangeRules;
        "ruleSets" => rules::page::ListRules;
        "keepRules" => rules::page::KeepRules;
        "openRules" => rules::page::OpenRules;
        "removeRules" => rules::page::RemoveRules;
        "scripts" => work::ListScripts;
        "readScript" => work::ReadScript;
        "keepScript" => work::KeepScript;
        "saveScript" => work::SaveScript;
        "renameScript" => work::RenameScript;
        "removeScript" => work::RemoveScript;
        "decodeText" => work::DecodeText;
        "lendFile" => work::LendFile;
        "writtenFile" => work::WrittenFile;
        "players" => work::ListPlayers;
        "addPlayer" => work::AddPlayer;
        "renamePlayer" => work::RenamePlayer;
        "removePlayer" => work::RemovePlayer;
        "moveWork" => work::MoveWork;
        "exportWork" => work::ExportWork;
        "importWork" => work::ImportWork;
        "joinVersions" => work::JoinVersions;

        // Boards, lessons and games.
        "preview" => answer::PreviewAnswer;
        "submit" => board::page::Submit;
        "showBoard" => board::page::ShowBoard;
        "resetBoard" => board::page::ResetBoard;
        "target" => board::page::ShowTarget;
        "showStars" => challenge::ShowStars;
        "showChallenge" => challenge::ShowChallenge;
        "previewGoal" => challenge::PreviewGoal;
        "answerGoal" => challenge::AnswerGoal;
        "course" => learn::page::ShowCourse;
        "readLesson" => learn::page::ReadLesson;
        "beginLesson" => learn::page::BeginLesson;
        "beginGame" => play::page::BeginGame;
        "reply" => dialogue::page::SendReply;
        "previewReply" => dialogue::page::PreviewReply;
        "skills" => practice::page::ShowSkills;
        "beginPractice" => practice::page::BeginPractice;
        "practiceMove" => practice::page::Move;
        "workSteps" => practice::page::WorkSteps;
        "personalBest" => personal_best::ShowPersonalBest;
        "enterScore" => personal_best::EnterScore;

        // Solve and the four numbers game.
        "solve" => search::page::SolveTargets: Streaming;
        "showFindings" => search::page::ShowFindings;
        "exportFindings" => search::page::ExportFindings;
        "showOneTarget" => search::page::ShowOneTarget;
        "listAllAnswers" => search::page::ListAllAnswers;
        "findClosest" => search::page::FindClosest: Streaming;
        "reach" => search::page::CountReach;
        "chartCoverage" => coverage::page::ChartCoverage;
        "playFourNumbers" => ducci::page::PlayFourNumbers;

        // Puzzles with holes.
        "fillHoles" => fill::page::FillHoles: Streaming;

        // The playground.
        "enterLine" => playground::EnterLine;
        "runScript" => playground::RunScript;
        "restoreSession" => playground::RestoreSession;
        "proofread" => playground::Proofread;
        "hover" => playground::Hover;
        "findDefinition" => playground::FindDefinition;
        "complete" => playground::Complete;
        "highlight" => playground::Highlight;
        "previewLine" => playground::PreviewLine;

        // Classes and homework.
        "classes" => class::page::Classes;
        "showClass" => class::page::ShowClass;
        "readRoster" => class::page::ReadRoster;
        "rosterText" => class::page::RosterText;
        "newClass" => class::page::NewClass;
        "changeClass" => class::page::ChangeClass;
        "erase" => class::page::Erase;
        "exportClass" => class::page::ExportClass;
        "importClass" => class::page::ImportClass;
        "previewSheet" => class::page::PreviewSheet;
        "setHomework" => class::page::SetHomework;
        "showHomework" => class::page::ShowHomework;
        "changeHomework" => class::page::ChangeHomework;
        "homeworkLinks" => class::page::HomeworkLinks;
        "qrCode" => class::page::QrCode;
        "packHomework" => class::page::PackHomework;
        "printHomework" => class::page::PrintHomework;
        "markWork" => class::page::MarkWork;
        "showTicks" => class::page::ShowTicks;
        "tickAnswers" => class::page::TickAnswers;
        "pupilWork" => class::page::ShowPupilWork;
        "printReport" => class::page::PrintReport;
        "markBook" => class::page::ShowMarkBook;
        "printMarkBook" => class::page::PrintMarkBook;
        "showClassBoard" => class::page::ShowClassBoard;
        "creditAnswer" => class::page::CreditAnswer;
        "changeClassBoard" => class::page::ChangeClassBoard;
        "workChoices" => class::page::ListWorkChoices;
        "showDiagnosis" => class::page::ShowDiagnosis;
        "setNextWork" => class::page::SetNextWork;
        "drawStarter" => class::page::DrawStarter;
        "impossibleTargets" => class::page::ImpossibleTargets;
        "lockedSigns" => class::page::LockedSigns;
        "openHandout" => class::page::OpenHandout;
        "openSheet" => class::page::OpenSheet;
        "markReply" => class::page::MarkReply;
        "homeworkHints" => class::page::HomeworkHints;
        "handIn" => class::page::HandInWork;
    }
}
