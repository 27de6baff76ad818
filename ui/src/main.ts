import { invoke, isTauri } from '@tauri-apps/api/core';
import { mount } from 'svelte';
import { Api } from './api';
import Shell from './components/Shell.svelte';
import { keepForOffline } from './offline';
import { App } from './state/app.svelte';
import './styles/base.css';
import { browserTransport } from './transport/browser';
import { tauriTransport } from './transport/tauri';

function show(api: Api): void {
  mount(Shell, { target: document.body, props: { app: new App(api) } });
}

async function start(): Promise<void> {
  if (isTauri()) return show(new Api(tauriTransport(await invoke('describe')), 'app'));
  show(new Api(browserTransport(), 'hub'));
  await keepForOffline();
}

void start();
