// The plain data that crosses to the renderer, and the API that carries it.
import type { BatchApi, BatchEvents } from './batch-api.ts';
import type { EditApi } from './edit-api.ts';
import type { ImportApi } from './import-api.ts';
import type { LibraryApi, LibraryEvents } from './library-api.ts';
import type { PreflightApi } from './preflight-api.ts';
import type { RecordApi, RecordEvents } from './record-api.ts';
import type { ReplayApi } from './replay-api.ts';
import type { SettingsApi } from './settings.ts';

export type ServiceApi = SettingsApi &
  LibraryApi &
  ReplayApi &
  EditApi &
  BatchApi &
  ImportApi &
  PreflightApi &
  RecordApi;
export type ServiceEvents = LibraryEvents & BatchEvents & RecordEvents;

export type { Episode } from '../demo/episodes.ts';
export type { ActionSpec, BehaviorSpec, Chunk, Sensor } from '../demo/model.ts';
export type { Range } from '../demo/ranges.ts';
export type { Severity } from '../doctor/check.ts';
export type { ChoiceId, Choices, FindingCode } from '../doctor/codes.ts';
export type { Finding, TreatedFinding } from '../doctor/finding.ts';
export type { Target } from '../doctor/target.ts';
export type { EditList } from '../edit/edit-list.ts';
export type { MergeReport, Mismatch } from '../edit/merge-all.ts';
export type { Field, Operation, OperationKind, OperationName } from '../edit/operations.ts';
export type { EditEffect, SpecOutline } from '../edit/preview.ts';
export type { SplitReport, SplitRule } from '../edit/split-all.ts';
export type {
  DatasetReport,
  DatasetRequest,
  DatasetSummary,
} from '../formats/export/export-datasets.ts';
export type { ImportReport, ImportRequest } from '../formats/import/import-demo.ts';
export type { ColumnMap } from '../formats/import/roles.ts';
export type { DatasetFormat } from '../formats/names.ts';
export type { Progress } from '../library/batch.ts';
export type { ExportReport } from '../library/export-all.ts';
export type { InfoResult } from '../library/info.ts';
export type { DemoSummary, FileReport } from '../library/report.ts';
export type { SavedRecording, UnfinishedRecording } from '../library/save-recording.ts';
export type { BatchReport, FileOutcome, WriteRequest } from '../library/staging.ts';
export type { Comparison } from '../policy/compare.ts';
export type { Binding, ControlScheme } from '../record/bindings.ts';
export type { Levels } from '../record/controls.ts';
export type { HeadlessOptions } from '../record/headless.ts';
export type { Pace } from '../record/pacer.ts';
export type { FinishedTake } from '../record/recorder.ts';
export type { StopRule } from '../record/session.ts';
export type { Series, Trace } from '../replay/envelope.ts';
export type { RepairPreview } from '../replay/index-demo.ts';
export type { ActionTally, BehaviorOverview } from '../replay/overview.ts';
export type { Page } from '../replay/pages.ts';
export type { Scene } from '../replay/scene.ts';
export type { Body, Fan, SceneBinding, SensorBinding } from '../replay/scene-binding.ts';
export type { GameName } from '../sandbox/names.ts';
export type { MatchCell, MatchVerdict } from '../training/match-specs.ts';
export type { ConfigFinding } from '../training/preflight/findings.ts';
export type { Override } from '../training/preflight/overrides.ts';
export type { ConfigReport } from '../training/preflight/preflight.ts';
export type { Method, Trainer } from '../training/trainers.ts';
export type { DesktopBridge, DesktopCommand } from './desktop-bridge.ts';
export type { EditState } from './edit-api.ts';
export type { Health, LibraryRow } from './library-api.ts';
export type { CheckedConfig } from './preflight-api.ts';
export type { DemoMatch, FixReport, Game, MatchReport, PreflightRequest } from './preflight.ts';
export type { GameInfo } from './record-api.ts';
export type { LiveFrame, RecordingSetup, RecordingState } from './recording-state.ts';
export type { Overview, Replay } from './replay-api.ts';
export type { Settings, Startup } from './settings.ts';
