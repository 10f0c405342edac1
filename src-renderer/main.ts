import '@fontsource-variable/inter/wght.css';
import './theme.css';
import { mount } from 'svelte';
import App from './app/App.svelte';

mount(App, { target: document.body });
