import { h, render } from "preact";
import { App } from "./ui/app.tsx";
import "./style/base.css";
import "./style/title.css";
import "./style/party.css";
import "./style/tide.css";
import "./style/hud.css";
import "./style/panels.css";
import "./style/menu.css";
import "./style/own-rules.css";
import "./style/touch.css";
import "./style/abilities.css";

render(h(App, {}), document.body);
