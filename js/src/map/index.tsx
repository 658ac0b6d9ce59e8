import { widget } from "../shared/widget";

export default widget("map", () => <p>map</p>);
