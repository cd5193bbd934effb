// What a project adds when its game gains profiles. The worker and `tidehost deploy` both ask for it.

export const PROFILE_BINDING = { name: "PROFILES", class_name: "Profile" } as const;
export const PROFILE_EXPORT = "export const { Profile } = host;";
