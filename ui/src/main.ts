import { mount } from 'svelte';
import { Api } from './api';
import Shell from './components/Shell.svelte';
import { App } from './state/app.svelte';
import './styles/base.css';
import { tauriTransport } from './transport/tauri';

mount(Shell, { target: document.body, props: { app: new App(new Api(tauriTransport, 'app')) } });
