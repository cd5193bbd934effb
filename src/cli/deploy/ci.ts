/** Most services set CI. The rest are for Workers Builds, Azure Pipelines, Jenkins, TeamCity and CodeBuild. */
export const CI_VARIABLES = [
  "CI",
  "WORKERS_CI",
  "WRANGLER_CI_OVERRIDE_NAME",
  "TF_BUILD",
  "JENKINS_URL",
  "TEAMCITY_VERSION",
  "CODEBUILD_BUILD_ID",
];

/** Whether this is a build job, which has nobody at its terminal, and whose files are thrown away. */
export function isCi(): boolean {
  return CI_VARIABLES.some((name) => !/^(0|false|)$/i.test(process.env[name] ?? ""));
}
